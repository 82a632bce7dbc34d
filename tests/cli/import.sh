#!/bin/bash
# import, and graph files and dumps as a CORPUS.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
seeds=$TEXTWALK_SOURCE/tests/fuzz/seeds

# Compressed, piped, in UTF-16 or with other line ends, a file gives the same folder.
for file in "$seeds"/dump/* "$seeds"/graph_file/*; do
    textwalk import "$file" -o plain --quiet >/dev/null
    gzip <"$file" | textwalk import - -o piped --quiet >/dev/null
    sed 's/$/\r/' "$file" | iconv -f UTF-8 -t UTF-16 >windows
    textwalk import windows -o decoded --quiet >/dev/null
    diff -r plain piped
    diff -r plain decoded
done

textwalk import "$seeds/dump/tagged.txt" --venues KDD,CIKM,CVPR -o papers --json >report 2>notes
[ "$(field kept <report) $(field records <report) $(field edges <report)" = "2 3 1" ] ||
    fail "import reported $(cat report)"
grep -q 'is from CVPR' notes || fail "a venue without papers went unmentioned"
[ "$(cat papers/labels.tsv)" = $'id\tlabel\n1\tKDD\n2\tCIKM' ] || fail "wrong labels"
refuses 1 'passes --venues' textwalk import "$seeds/dump/tagged.txt" --years 1900 -o none
[ ! -e none ] || fail "a failed import left a folder"

# libxml2 adds nothing to our one line.
printf '<!DOCTYPE gexf [<!ENTITY lt "x">]><gexf><u:a/>\xff</gexf>' >bad.gexf
[ "$(textwalk info bad.gexf 2>&1 | wc -l)" = 1 ] || fail "$(textwalk info bad.gexf 2>&1)"

# endless START: START, and then more of one value than a record may hold.
endless() { { printf '%s' "$1" && head -c 70000000 /dev/zero | tr '\0' x; } | textwalk info -; }
refuses 1 '64 MiB' endless '{"title":"'
refuses 1 '64 MiB' endless '<dblp><book key="a"><title>'
refuses 1 '64 MiB' endless $'#index1\n#*'
refuses 1 'different names' textwalk info <(echo '<graphml>' && seq 150000 | sed 's|.*|<a&/>|')
