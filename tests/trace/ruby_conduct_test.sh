#!/bin/bash
# `record`, on Ruby programs that could disturb the recorder or be disturbed by it.
# shellcheck disable=SC2016 # The dollars are Ruby's.
source tests/trace/scripts.bash

export RUBYOPT=--disable-gems
sendlab=$(realpath "$sendlab")
ping='def ping = 1; def pings = 3.times { ping }'

# conduct PINGS NOTICE CODE: the program prints and ends as it does unrecorded, the trace has so many
# pings, and record says nothing more than NOTICE, which is a pattern.
conduct() {
    run ruby -W0 -e "$ping; $3"
    local -r usual="$status $stdout"
    run record -- timeout 60 ruby -W0 -e "$ping; $3"
    local -r notices=$(grep -v 'recorded [0-9]' <<<"$stderr")
    echo "$stderr"
    equal "$status $stdout" "$usual" && [[ $notices =~ ^$2$ ]] &&
        [[ $(reached ping | wc -l) =~ ^($1)$ ]]
}
record() {
    "$sendlab" record --language ruby --out "$trace" "$@"
}
line="[^"$'\n'"]*"
says() {
    echo "$line$1$line"
}

check "stubs of files, processes and threads do not reach the recorder" conduct 3000 '' '
    { File.singleton_class => %i[open new], IO => %i[write pwrite], Dir.singleton_class => [:pwd],
      Process.singleton_class => [:pid], Kernel => [:caller_locations], Array => [:pack],
      Thread.singleton_class => %i[pass handle_interrupt] }.each do |owner, names|
        names.each { |name| owner.define_method(name) { |*| exit! 9 } }
    end; 1000.times { pings }'
check "one that does ends the trace and not the program" conduct 3 "$(says 'stops early')" '
    pings; String.define_method(:ljust) { |*| raise Exception }; p :on; pings'
check "a program may give up its descriptors, folder and privileges" conduct 3 '' '
    (3..50).each { IO.for_fd(_1).close rescue nil }; Process.setrlimit(:NOFILE, 0)
    Dir.mkdir(gone = "'"$scratch"'/gone"); Dir.chdir(gone); Dir.rmdir(gone)
    Process::Sys.setuid(65_534) if Process.euid.zero?; pings'
check "or exec Ruby in a deleted folder" conduct 6 '' '
    Dir.mkdir(gone = "'"$scratch"'/gone"); Dir.chdir(gone); Dir.rmdir(gone)
    pings; exec "ruby", "-e", "'"$ping"'; pings"'
check "an exec that is not followed is reported" conduct 3 "$(says 'by exec')" 'pings; exec "true"'
check "a child that has lost the recorder's folder still starts" conduct 3 '' '
    pings; p system({ "RUBYLIB" => nil }, "ruby", "-e", "p 1")'
check "the library whose name the recorder takes still loads" conduct 0 '' '
    require "objspace"; p ObjectSpace.respond_to?(:dump), $LOAD_PATH'
check "a pool's workers leave the parent's trace alone" conduct 6 "$(says 'later processes')" '
    pings; 4.times { fork { 500.times { pings } } }; Process.waitall; pings'
check "a crash loses nothing" conduct 3 '' 'pings; spawn("sh", "-c", "kill -9 #{$$}"); sleep 9'
check "exceptions from other threads leave the recorder whole" conduct 3 '' '
    Thread.report_on_exception = false; Thread.current.priority = -3
    20.times do
        started = Queue.new
        thread = Thread.new { started << 1; 1000.times { Class.new.new.itself }; loop { itself } }
        started.pop; thread.raise(IOError); thread.join rescue p $!
    end; pings'
check "a handler that waits for a thread does not hang" conduct '[0-3]' '.*signal handler.*' '
    queue = Queue.new; worker = Thread.new { queue.pop; pings }
    trap(:USR1) { queue << 1; worker.join; exit 4 }; spawn("kill -USR1 #{$$}"); loop { itself }'
check "an overflow of the stack is the program's to rescue" conduct '0|3' "($(says 'stops early'))?" '
    def deep = deep; begin; deep; rescue SystemStackError; p :rescued; end; pings'
check "other Ractors are reported, and the main one is recorded after they are gone" \
    conduct 6 "$(says Ractor)" '
    pings; other = Ractor.new { Ractor.new { 1 }; pings }
    p other.respond_to?(:take) ? other.take : other.value
    other = nil; GC.start; pings'
check "a program's own hook sees only the program" conduct 3 "$(says 'tracing hooks')" '
    TracePoint.trace(:call, :c_call) { puts _1.method_id }; pings'
check "and one that turns every hook off is told so" conduct 3 "$(says 'stops early')" '
    pings; ObjectSpace.each_object(TracePoint, &:disable); pings'
check "refinements are reported" conduct 0 "$(says refined)" '
    using(Module.new { refine(Integer) { def twice = self * 2 } }); p 1.twice'

echo "$ping; at_exit { pings; at_exit { pings } }" >"$scratch/early.rb"
check "a library that is loaded before the recorder is reported" exits 0 "-r named" \
    record -- ruby -r "$scratch/early.rb" -e 'at_exit { pings }'
check "and exit handlers are recorded, however early or late" equal "$(reached ping | wc -l)" 9

# Bundler comes with Ruby, though its command may have another name.
touch "$scratch/Gemfile"
RUBYOPT='' BUNDLE_GEMFILE=$scratch/Gemfile record -- ruby -e 'load Gem.bin_path("bundler", "bundle")' \
    exec ruby -e "$ping; pings" 2>/dev/null
check "a program behind bundle exec is recorded" equal "$(reached ping | wc -l)" 3

finish
