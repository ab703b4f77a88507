#!/bin/bash
# <sendlab/log.h>, copied alone: what it writes, and what it does when it cannot.
# shellcheck source=tests/tap.sh
source tests/tap.sh

mkdir "$scratch/sendlab"
cp include/sendlab/log.h "$scratch/sendlab"
logger=$scratch/logger log=$scratch/log.csv
flags=(-pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -I "$scratch" tests/trace/logger.c -o "$logger")
check 'it compiles as C++' c++ -x c++ -std=c++11 "${flags[@]}"
check 'it compiles as C99' cc -std=c99 "${flags[@]}"

start='event,site,class,selector,owner,superclass,class_key,selector_key
send,main,Dog,first,,,0x0,0xfffffffffffffffa'
late=send,main,Dog,late,,,0x0,0xfffffffffffffffb

check 'a log can be a pipe, and longer than the buffer' equal \
    "$("$logger" many /dev/stdout | uniq -c | awk '{ print $1 }' | xargs)" '1 1 10000 1'

"$logger" many "$log"
"$logger" names "$log"
check "an old log is replaced, names are quoted, and an exit handler's row is kept" equal "$(<"$log")" "$start"'
send,main,"Map<K, V>","say ""hi""
",,,0x6,0xfffffffffffffff6
'"$late"
check '... and it imports' "$BUILD/bin/sendlab" convert "$log" "$scratch/log.trace"

run "$logger" children "$log"
check "children leave their parent's log alone" equal "$status $(<"$log")" "0 $start"$'\n'"$late"
check '... and each says once that it is left out' equal "$(grep -c 'is left out' <<<"$stderr")" 2

check 'no path means no log' equal "$("$logger" many '' 2>&1 && echo fine)" fine
check 'a log that cannot be made ends the program' exits 2 'No such file' "$logger" many "$scratch/no/log.csv"
check 'so does a full disk' exits 2 'the log is incomplete' "$logger" many /dev/full
check '... even at exit' exits 2 'the log is incomplete' "$logger" names /dev/full
check "so does giving the log's descriptor to another file" exits 2 'closed the log' "$logger" closes "$log"
check '... which gets no rows' equal "$stdout" ''
finish
