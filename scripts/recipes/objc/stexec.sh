#!/bin/bash
# stexec, an interpreter of Smalltalk, runs a script that counts words, sifts primes and sorts.
# shellcheck source=scripts/recipes/recipe.bash
source "$(dirname "$0")/../recipe.bash"

steps=1500
command_words=(stexec script.st)

make_inputs() {
    cat >script.st <<END
| size counts flags primes sorted total word place |
size := ${1:-$steps}.

counts := NSMutableDictionary dictionary.
1 to: size do: [:index |
    word := ('word', (index * index modulo: 97) stringValue) uppercaseString.
    (counts objectForKey: word) isNil
        ifTrue: [counts setObject: 1 forKey: word]
        ifFalse: [counts setObject: (counts objectForKey: word) + 1 forKey: word]].
Transcript showLine: counts count stringValue, ' words'.

flags := NSMutableSet set.
primes := NSMutableArray array.
2 to: size do: [:number |
    (flags containsObject: number) ifFalse: [
        primes addObject: number.
        place := number * number.
        [place <= size] whileTrue: [flags addObject: place. place := place + number]]].
Transcript showLine: primes count stringValue, ' primes'.

sorted := (primes collect: [:prime | prime stringValue]) sortedArrayUsingSelector: #compare:.
total := 0.
(sorted select: [:text | text hasSuffix: '7']) do: [:text | total := total + text intValue].
Transcript showLine: total stringValue, ' is the sum of those that end in 7'.
END
}

digest_output() {
    cat
}

describe_origin() {
    echo "stexec interpreting a Smalltalk script of $steps steps ($(package_version steptalk))"
}

dispatch "$@"
