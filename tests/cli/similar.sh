#!/bin/bash
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"

printf '4 2\neast 1 0\nnortheast 3 4\nnorth 0 2\nwest -1 0\n' >compass.vec
printf 'id\ttext\nnortheast\tbetween the two\nnorth\t%s\n' "$(printf '北%.0s' {1..60})" >text.tsv

[ "$(textwalk similar compass.vec east --json | field id | xargs)" = "northeast north west" ] ||
    fail "wrong order"
holds "$(textwalk similar compass.vec east --top 1 --json | field score) == 0.6"
textwalk similar compass.vec east --text text.tsv >shown
grep -q 'northeast  *0.6000  *between the two' shown || fail "no text beside the hit"
grep -q '北…$' shown || fail "a long text is not cut between characters"

printf 'query\tid\tscore\nwest\tnorth\t0.0000\neast\tnortheast\t0.6000\n' >expected
textwalk similar compass.vec west east --top 1 | cmp - expected
printf 'west\neast\n' | textwalk similar compass.vec --ids - --top 1 | cmp - expected
[ "$(textwalk similar compass.vec --all --exact | wc -l)" = 13 ] || fail "--all has not 4 × 3 records"
textwalk similar compass.vec --all --top 1 --json >all.json
grep -q '{"query": "north", "id": "northeast", "score": 0.8},' all.json || fail "--all as JSON"

printf '2 2\nNew_York 1 0\n北_京 1 1\n' >cities.vec
printf 'id\ttext\nNew York\tharbour\n北　京\tcapital\n' >cities.tsv
[ "$(textwalk similar cities.vec 'New York' --corpus cities.tsv --json | field text)" = capital ] ||
    fail "no text for an id with white space"
echo 'New York' | textwalk similar cities.vec --ids - >listed
grep -q '^New_York.北_京' listed || fail "--ids with white space"
textwalk export cities.vec cities.tsv -o projector/ --quiet
grep -q 'New_York.harbour' projector/metadata.tsv || fail "no text for the projector"

printf '0,1,2\n0.5,0.1,0.2\n-0.3,0.2,0.1\n' >nameless.csv
refuses 1 "begin with an id" textwalk similar nameless.csv 0

refuses 1 "closest: 'north'" textwalk similar compass.vec nroth
refuses 2 "one of ID" textwalk similar compass.vec
refuses 2 "one of ID" textwalk similar compass.vec east --all
refuses 2 "needs a .tw model" textwalk similar compass.vec --query east

textwalk train "$TEXTWALK_SOURCE/corpora/example" -o example.tw --quiet
text=$(textwalk similar example.tw p002 --top 1 --json | field text)
grep -qF "$text" "$TEXTWALK_SOURCE/corpora/example/text.tsv" || fail "not the model's text: $text"
textwalk similar example.tw --query "$text" --top 5 >hits
grep -qF "$text" hits || fail "a text does not find its own node"
refuses 1 "word" textwalk similar example.tw --query "zzyzx qwfp"
