#!/bin/bash
# `record`, on Ruby programs.
source tests/trace/scripts.bash

zoo=tests/trace/scripts/zoo.rb
export RUBYOPT=--disable-gems

check_zoo ruby $zoo
line=$(grep -n -m 1 '^    super' $zoo | cut -d: -f1)
check "super starts above the method that says it, at a site with its source" \
    grep -E "^super speak;speak;$zoo:$line Duck -speak" "$scratch/text"
check "a mixin has its place in the chain" grep '^class Duck Swimmer' "$scratch/text"
check_shuffles ruby tests/trace/scripts/shuffle.rb

record -- ruby -e 'A = Class.new { def ping = 1; def spare = 2 }; a = A.new; send = -> { a.ping }
    send[]; Object.include(Comparable); send[]; A.remove_method(:spare); send[]
    A.prepend(Module.new { def other = 3 }); send[]' 2>/dev/null
check "a class stays one class when it gains mixins, or loses a method that hid none" equal \
    "$(as_text | grep '^send .* -ping' | uniq -c | awk '{ print $1 }')" 4

record -- ruby -e 'class A; def a = 1; end; x = A.new; x.a; 1.succ.to_s
    class A; def a = 2; alias b a; end; x.frozen?; x.b' 2>/dev/null
check "a change is where it happened, and an alias shares its body" equal \
    "$(as_text | awk '/ -(a|b|to_s|frozen\?)( |$)/ && ($1 == "send" || $2 == "A") {
        print $1, ($1 == "send" ? $4 : $3 " " ($4 in seen ? "same" : "new")); seen[$4] }')" \
    'method -a new
send -a
send -to_s
method -a new
method -b same
send -frozen?
send -b'

run record -- ruby tests/trace/scripts/aliases.rb
check "a call through an alias reaches its original's body, as does a super from there" equal \
    "$(reached 'speak|walk|make|build' | awk '{ print "- -", $3 }' | numbered)" \
    "$(awk '{ print "- -", $0 }' <<<"$stdout" | numbered)"
check "and is not itself taken for a super" equal "$(as_text | grep -cE '^super .* -(speak|walk)')" 8

pings='def ping = 1; ping; ping; ping'
check_ending raises 1 ruby -e "$pings; raise 'trouble'"
check_ending exits 7 ruby -e "at_exit { ping }; ${pings%; ping}; exit 7"
check_ending 'skips its handlers' 3 ruby -e "$pings; exit! 3"
check_ending 'becomes another' 0 ruby -e "$pings; exec 'true'"
check_ending 'is terminated' 143 ruby -e "$pings; Process.kill(:TERM, \$\$); sleep 9"
check_ending forks 0 ruby -e "$pings; Process.wait(fork { 5000.times { ping } })"
check_ending 'runs Ruby' 0 ruby -e "$pings; system('ruby', '-e', '$pings')"
check_ending 'sends in a handler' 0 ruby -e \
    "trap(:USR1) { $pings; exit }; Process.kill(:USR1, \$\$); sleep 9"

record -- ruby -e 'def ping = 1; Array.new(4) { Thread.new { 3000.times { ping } } }.each(&:join)' \
    2>/dev/null
check "no thread's send is lost" equal "$(reached ping | wc -l)" 12000
check "classes that hide their reflection or have odd names are recorded" exits 0 recorded \
    record -- ruby -e 'class A < BasicObject; define_method("a b;\n" * 200) {}
        %i[to_s name hash ancestors].each { |name| define_singleton_method(name) { raise } }
        end; A.new.__send__("a b;\n" * 200)'
run record -- ruby -ne 'print' <<<"input"
check "input and output pass through" equal "$status $stdout" "0 input"
check "--language finds Ruby behind another program" exits 0 recorded \
    record --language ruby -- env ruby $zoo
check "which is suggested" exits 2 "--language ruby" record -- env ruby $zoo
check "an interpreter that ignores the recorder is told so" exits 2 "--disable-rubyopt" \
    record -- ruby --disable-rubyopt $zoo
outgrows() (
    ulimit -f 500 && record -- ruby -e '1000000.times { 1.to_s }'
)
check "a recording that outgrows its limit is told so" exits 2 "more than fits" outgrows

check "the recorder keeps to its signatures" env RUBYOPT= ruby tests/trace/scripts/typed.rb $zoo

finish
