#!/usr/bin/env bash
# A user's names stay text: in gnuplot, HTML, Markdown and LaTeX.
# shellcheck disable=SC2016 # Backquotes and dollars are meant literally.
. tests/tap.sh
. tests/report/fixture.bash
cd "$scratch" || exit

labels=(objc_msgSend "it's" "'first" "two''" "'; system 'touch ran'; #" '`touch ran`' '"`touch ran`"' 'x^2 {a} @b &c ~d' '100%s'
    'back\nslash' '&#x41; \U+0041' '<script>alert(1)</script>' 'a|b *c* $d$ [e](f)' 'größe' 'a]]>b')
begin_run '| touch ran' '"command": ["sendlab", "run", "--out", "my <runs>; rm x"]'
workload="<b>it's</b> =1+1"
for label in "${labels[@]}" $'one\'\nsystem "touch ran"\n#'; do
    subject "$label" lookup 1000 2
done
row absent lookup time_vs_floor '' '' '' ratio clock "<i>why</i> 'not' \`touch ran\`"

check "a report is written into a folder named like a command" \
    exits 0 report.html "$sendlab" report "$folder"
check "nothing runs" equal "$(find . -name ran)" ''

plots=("$folder"/plots/time-*.svg)
check "a plot's file name is plain" grep -qE '/time-[A-Za-z0-9_.-]+\.svg$' <<<"${plots[0]}"
check "the title is drawn as typed" draws "${plots[0]}" "$workload: time per send"
for label in "${labels[@]}"; do
    check "${label//#/no. } is drawn as typed" draws "${plots[0]}" "$label"
done
check "the plot is well-formed" python3 -c 'import sys, xml.dom.minidom as x; x.parse(sys.argv[1])' "${plots[0]}"
check "a newline is drawn as a space" draws "${plots[0]}" "one' system \"touch ran\" #"

page=$folder/report.html
check "HTML shows the name" has "$page" '&lt;b&gt;it&apos;s&lt;/b&gt; =1+1'
for markup in '<b>' '<script>alert' '<i>why' '<runs>'; do
    check "HTML holds no $markup of the user's" lacks "$page" "$markup"
done
check "the command can be pasted into a shell" \
    has "$page" 'sendlab run --out &apos;my &lt;runs&gt;; rm x&apos;'

markdown=$folder/tables/tables.md
check "Markdown escapes markup" has "$markdown" "## \\<b\\>it's\\</b\\> =1+1"
check "Markdown escapes its own signs" has "$markdown" '| a\|b \*c\* \$d\$ \[e](f) | lookup |'
check "Markdown escapes backquotes" has "$markdown" '| \`touch ran\` | lookup |'
check "a Markdown row is one line" has "$markdown" "| one' system \"touch ran\" \\# | lookup |"

latex=$folder/tables/tables.tex
check "LaTeX escapes angle brackets" has "$latex" '\textless{}b\textgreater{}it'
check "LaTeX escapes its own signs" \
    has "$latex" 'x\textasciicircum{}2 \{a\} @b \&c \textasciitilde{}d & lookup &'
check "LaTeX escapes commands" has "$latex" 'back\textbackslash{}nslash & lookup &'
check "LaTeX escapes comments" has "$latex" '100\%s & lookup &'
check "LaTeX escapes subscripts" has "$latex" 'objc\_msgSend & lookup &'

begin_run random
signs=("'" "'" '"' "\\" '`' '@' '#' ';' '&' '<' '$' '{' '^' '%' n)
RANDOM=1
for number in {10..69}; do
    label=
    for _ in {1..6}; do label+=${signs[RANDOM % ${#signs[@]}]}; done
    # The number keeps them apart, and falls anywhere.
    label=${label:0:number%7}$number${label:number%7}
    subject "$label" lookup '' 2
    echo "$label"
done >labels
check "a report of random signs is written" "$sendlab" report --brief random
check "and draws them as typed" equal "$(grep -vxFf <(drawn random/plots/time-*.svg) labels)" ''

finish
