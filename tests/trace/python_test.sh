#!/bin/bash
# `record`, on Python programs. $PYTHON names the interpreter.
source tests/trace/scripts.bash

zoo=tests/trace/scripts/zoo.py
# A launcher in front of the interpreter may be slow.
python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable)')

check_zoo "$python" $zoo
line=$(grep -n -F 'super().speak' $zoo | cut -d: -f1)
check "super starts above the method that says it, at a site with its source" \
    grep -E "^super [0-9]+;speak;$zoo:$line Animal -speak" "$scratch/text"
check "a second base has its place in the chain" grep -x 'class Swimmer Animal' "$scratch/text"
check "a class method is on the class side" grep -E '^send .* Dog \+make' "$scratch/text"
check_shuffles "$python" tests/trace/scripts/shuffle.py

record -- "$python" -c '
pattern = __import__("re").compile("")
def wrapped(function):
    return lambda *arguments: function(*arguments)
class A(list):
    one, two = wrapped(lambda self: 1), wrapped(lambda self: 2)
    size = property(lambda self: 3)
    def each(self):
        yield from range(5)
    def append(self, item):
        super().append(item)
def plain(a):
    pass
a = A()
a.two(), a.one(), a.size, list(a.each()), plain(a), a.append(1), a.pop(), len(a)
pattern.match("")' 2>/dev/null
check "decorated methods, properties, generators and built-ins are sends, and functions are not" \
    equal "$(as_text | awk '$2 ~ /<string>/ { sub(/^re./, "", $3); printf "%s %s %s, ", $1, $3, $4 }')" \
    "send A -two, send A -one, send A -size, send A -each, send A -append, super list -append, \
send A -pop, send Pattern -match, "

run record -- "$python" tests/trace/scripts/decorated.py
check "methods that share their code are sent by their own names, once a call" \
    equal "$(reached 'on_[a-z]+' | cut -d' ' -f2)" "$stdout"

pings='
import os, subprocess, sys
class A:
    def ping(self): pass
def pings():
    A().ping(), A().ping(), A().ping()
pings()'
check_ending raises 1 "$python" -c "$pings; raise ValueError"
check_ending exits 7 "$python" -c "$pings; sys.exit(7)"
check_ending 'is killed' 137 "$python" -c "$pings; os.kill(os.getpid(), 9)"
check_ending forks 0 "$python" -c "$pings; os.wait() if os.fork() else pings()"
check_ending 'runs Python' 0 "$python" -c "$pings; subprocess.run([sys.executable, '$zoo'])"

record -- "$python" -c "$pings
import threading
sys.setswitchinterval(1e-5)
for _ in range(4):
    threading.Thread(target=lambda: [pings() for _ in range(1000)]).start()" 2>/dev/null
check "no thread's send is lost" equal "$(reached ping | wc -l)" 12003

mkdir "$scratch/site"
echo 'print("customised")' >"$scratch/site/sitecustomize.py"
show_path="$pings; print(sys.path, input())"
export PYTHONPATH=$scratch/site
check "the program has its input, its path and its own sitecustomize" equal \
    "$(record -- "$python" -c "$show_path" <<<input 2>/dev/null)" \
    "$("$python" -c "$show_path" <<<input)"
check "an interpreter that ignores the recorder is told so" exits 2 "-I" \
    record -- "$python" -I $zoo
outgrows() (
    ulimit -f 500 && record -- "$python" -c "$pings; [pings() for _ in range(50000)]"
)
check "a recording that outgrows its limit is told so" exits 2 "more than fits" outgrows

finish
