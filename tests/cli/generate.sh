# shellcheck shell=bash
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

textwalk generate --nodes 600 --edges 2500 --classes 3 -o first
textwalk info first --json >info.json
[ "$(field nodes <info.json) $(field edges <info.json)" = "600 2500" ] || fail "$(cat info.json)"

textwalk generate --nodes 600 --edges 2500 --classes 3 --threads 1 -o again
diff -r first again
textwalk generate --nodes 600 --edges 2500 --classes 3 --seed 2 -o other
cmp -s first/edges.tsv other/edges.tsv && fail "the seed has no effect"

# The classes can be learned from the words alone, and from the links alone.
for part in text edges; do
    textwalk train "--$part" "first/$part.tsv" -d 16 -o vectors.npy
    holds "$(textwalk classify vectors.npy --labels first --ratios 0.5 --json | field micro_f1) > 0.55"
done

textwalk generate --words 0 -o first
[ "$(textwalk info first --json | field nodes_with_text)" = 0 ] || fail "the old text stayed"
refuses 2 'at most 45 edges' textwalk generate --nodes 10 --edges 46 -o dense
