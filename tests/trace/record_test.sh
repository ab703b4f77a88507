#!/bin/bash
# `record`, on the scenes of subject.m.
source tests/tap.sh

sendlab=$BUILD/bin/sendlab
subject=$BUILD/tests/trace/subject
trace="$scratch/a trace"

record() {
    rm -f "$trace"
    "$sendlab" record --out "$trace" -- "$@"
}

# The lines from the first send on, with sites and bodies lettered in order of appearance.
history() {
    "$sendlab" convert --to text "$trace" "$scratch/text"
    awk '$1 == "send" { sent = 1 }
         !sent || $1 == "end" { next }
         $2 ~ /^subject\+0x/ { if (!($2 in site)) site[$2] = sprintf("%c", 97 + sites++); $2 = site[$2] }
         $1 == "method" { if (!($4 in body)) body[$4] = sprintf("%c", 88 + bodies++); $4 = body[$4] }
         { print }' "$scratch/text"
}

sends='send a Base +make
send b Base -ping
send b Base -ping
send c Derived +make
send b Derived -ping
super d Base -ping
nil b -ping
responds e Base -pong'

check "record says what it saved" exits 0 "recorded 8 sends from 5 sites" record "$subject" sends
check "each kind of send is recorded, in order and with its site" equal "$(history)" "$sends"
check "so is the hierarchy" grep -x "class Derived Base" "$scratch/text"
check "and the command" grep -Fx "origin $subject sends" "$scratch/text"

record "$subject" changes 2>"$scratch/notices"
check "changes are recorded where they happen" equal "$(history)" 'send a Base +make
method Base -pong X
send b Base -pong
method Base -pong Y
method Base -ping X
send c Base -pong
class Late%20class Base
send d Late%20class -pong
method Base -pong X'
check "and explain every method reached" equal "$(grep -c 'another method' "$scratch/notices")" 0

check "a program that it runs is reported" exits 0 "2 later processes" record "$subject" children
check "children, forked or executed, are left out" equal "$(history)" 'send a Base +make
send b Base -ping
send b Base -ping
send b Base -ping'

check "so are those of a bare system call" exits 0 "2 later processes" record "$subject" odd-forks
check "which leave the trace alone" equal "$(history)" "$sends"

record "$subject" threads 2>/dev/null
check "no thread's send is lost" equal \
    "$(history | awk '/ping/ { print $1, $3 }' | sort | uniq -c | tr -s ' ')" ' 60000 send Base
 20000 send Derived
 20000 super Base'

run record "$subject" echo <<<"input"
check "input, output and the exit status pass through" equal "$status $stdout" "7 i"
check "a failing program is recorded" equal "$(history)" "$sends"
check "a killed one gives the shell's status" exits 137 "" record "$subject" killed
check "and is recorded up to its end" equal "$(history)" "$sends"
record sh -c "$subject sends; true" 2>/dev/null
check "a wrapper script is seen through" equal "$(history)" "$sends"

record "$subject" cut-off 2>/dev/null
check "a program may give up its descriptors, folder and privileges" equal "$(history)" "$sends"
ASAN_OPTIONS=detect_leaks=0 check "or be built with AddressSanitizer" exits 0 "recorded 8 sends" \
    record "$subject-asan" sends
run record "$subject" becomes
check "a process is followed through exec, with no warning" equal "$status ${stderr% from*}" \
    "0 sendlab: recorded 10 sends"
check "into classes of its own" equal "$(history | grep -c '^send b Base~2 -ping')" 2
mkfifo "$scratch/held"
exec {held}<>"$scratch/held"
record "$subject" lingers <"$scratch/held" >/dev/null 2>"$scratch/notices" {held}>&-
exec {held}>&-
check "a process that is left running is reported" grep "left a process running" "$scratch/notices"
record "$subject" sends <&- >&- 2>&-
check "record needs no standard streams" equal "$(history)" "$sends"

# in_new_folder NAME COMMAND: the shell command finds sendlab in $1 and the subject in $2.
in_new_folder() {
    mkdir "$scratch/$1" &&
        env -C "$scratch/$1" sh -c "$2" sh "$(realpath "$sendlab")" "$(realpath "$subject")"
}
# shellcheck disable=SC2016
{
    check "a trace is saved though the program deletes its folder" exits 0 "deleted/kept.trace" \
        in_new_folder deleted '"$1" record --out kept.trace -- sh -c "rmdir ../deleted; $2 sends"'
    check "a folder that is gone already is refused" exits 2 "has been deleted" \
        in_new_folder gone 'rmdir ../gone; "$1" record --out lost.trace -- "$2" sends'
}
check "and the first trace is where it was asked for" test -s "$scratch/deleted/kept.trace"

record_over() {
    "$sendlab" record --out "$trace" -- "$@"
}
check "a program in plain C is refused" exits 2 "did not use GCC's" record_over true
check "so is one that sends nothing" exits 2 "no sends" record_over "$subject"
check "one whose child alone sends is told so" exits 2 "its first process sent nothing" \
    record_over "$subject" only-child
check "and one that is missing" exits 2 "cannot run ./absent" record_over ./absent
check "and the earlier trace is kept" equal "$(history)" "$sends"
check "an unwritable trace is refused" exits 2 "cannot write /dev/null/x" \
    "$sendlab" record --out "/dev/null/x" -- touch "$scratch/ran"
check "before the program runs" test ! -e "$scratch/ran"

# limited FLAG KILOBYTES COMMAND...
limited() (
    ulimit "$1" "$2" && "${@:3}"
)
check "a limit on a file's size is no obstacle" exits 0 "recorded 8 sends" \
    limited -f 1000 record "$subject" sends
check "nor is one on the address space" exits 0 "recorded 8 sends" \
    limited -v 1000000 record "$subject" sends
check "a recording that outgrows it is told so" exits 2 "the limit of 100.0" \
    limited -f 100 record "$subject" threads
check "as is a program that lowers it for itself" exits 2 "ulimit -v" \
    record sh -c "ulimit -v 500000; $subject sends"
check "and a trace that cannot be written under it" exits 2 "File too large" \
    limited -f 100 "$sendlab" convert trace-plparse "$scratch/long.txt"

record "$subject-debug" sends 2>/dev/null
line=$(grep -n -m 1 -F '[object ping];' tests/trace/subject.m | cut -d: -f1)
check "with debug information, a site has its function, file and line" exits 0 \
    "ping at subject.m:$line  -[Base ping]" "$sendlab" stat "$trace"

finish
