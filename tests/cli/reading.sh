#!/bin/bash
# Every row of tests/cases/expected.tsv, and the ways in which a file can reach the program.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
cases=$TEXTWALK_SOURCE/tests/cases

counts() {
    local report name
    report=$(textwalk info --json --quiet "$@")
    for name in nodes edges self_loops; do field $name <<<"$report"; done | xargs
}

declare -A messages=(
    [weight-negative.tsv]='line 3'
    [weight-nan.txt]='line 2'
    [latin1.csv]='line 3.*--encoding'
    [adjacency-as-edges.txt]='--adjacency'
    [empty.txt]='holds no nodes'
    [ids-mismatch]="'p1'.*'1'"
)

while IFS=$'\t' read -r file nodes edges loops _; do
    if [ "$nodes" = error ]; then
        refuses 1 "${messages[$file]}" textwalk info "$cases/$file"
        continue
    fi
    [ "$(counts "$cases/$file")" = "$nodes $edges $loops" ] || fail "$file: wrong counts"
    textwalk train "$cases/$file" --method diffusion -d 2 --quiet -o out.tsv
    [ "$(grep -cE $'\t[-0-9.e+]+\t[-0-9.e+]+$' out.tsv)" = "$nodes" ] || fail "$file: wrong rows"
done < <(tail -n +2 "$cases/expected.tsv")

[ "$(counts "$cases/latin1.csv" --encoding latin1)" = "3 2 0" ] || fail "--encoding"
[ "$(counts --adjacency "$cases/adjacency-as-edges.txt")" = "7 8 0" ] || fail "--adjacency"
[ "$(counts "$cases/repeats.txt" --directed)" = "3 3 1" ] || fail "--directed"
[ "$(gzip <"$cases/excel-utf16.txt" | counts -)" = "3 2 0" ] || fail "a packed pipe"
[ "$(counts <(cat "$cases/sink.txt"))" = "3 2 0" ] || fail "a named pipe"

mkdir packed
for part in edges text; do gzip <"$cases/uneven/$part.tsv" >packed/$part.tsv.gz; done
[ "$(counts packed)" = "6 2 0" ] || fail "packed parts"

# gzip's checksum is the first four of the last eight bytes.
spoil() { printf XXXX | dd of="$1" bs=1 seek=$(($(wc -c <"$1") - 8)) conv=notrunc status=none; }
{ echo 'a b' | gzip && echo 'b c' | gzip; } >two.gz
[ "$(cat two.gz <(head -c 99 /dev/zero) | counts -)" = "3 2 0" ] || fail "two streams and padding"
refuses 1 'damaged' textwalk info <(cat two.gz "$cases/sink.txt")
spoil two.gz
refuses 1 'two.gz: it is damaged' textwalk info two.gz
seq 200000 >filler
cp "$cases/sink.txt" edges.txt
tar czf long.tgz edges.txt filler
[ "$(counts long.tgz/edges.txt)" = "3 2 0" ] || fail "a member of a .tgz"
spoil long.tgz
refuses 1 'damaged' textwalk info long.tgz/edges.txt

note=$(textwalk info "$cases/repeats.txt" 2>&1 >/dev/null)
[ "$note" = "read 3 nodes, 2 edges; merged 2 repeated edges; skipped 1 self-loop" ] || fail "$note"

cp "$cases/ids-spaces.tsv" mine.tsv
refuses 1 'would replace the input' textwalk train mine.tsv -o ./mine.tsv
refuses 1 'cannot write' textwalk train mine.tsv -o missing/out.npy
cmp mine.tsv "$cases/ids-spaces.tsv"

# A graph file can stand for the text or the labels alone.
textwalk train "$TEXTWALK_SOURCE/corpora/example" -d 8 --quiet -o example.npy
{
    echo '<graphml><key id="k" for="node" attr.name="side"/>'
    echo '<key id="title" for="node" attr.name="title"/><graph>'
    printf '<node id="p00%d"><data key="k">%s</data><data key="title">x</data></node>' \
        1 a 2 a 3 a 4 a 5 b 6 b 7 b 8 b
    echo '<edge source="p001" target="p002"/></graph></graphml>'
} >sides.graphml
textwalk classify example.npy --labels sides.graphml --label-column side --ratios 0.5 2>note >scores
grep -qx 'read 8 nodes, no edges, 8 labelled nodes' note || fail "$(cat note)"
textwalk info --text sides.graphml 2>note >report
grep -qx 'read 8 nodes, no edges, 8 texts' note || fail "$(cat note)"
refuses 1 'no node a label.*--label-column' textwalk classify example.npy --labels sides.graphml
