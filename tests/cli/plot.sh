#!/bin/bash
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"

example=$TEXTWALK_SOURCE/corpora/example
textwalk train "$example" -o example.tw -o example.npy --quiet

# A model stands for its corpus, and the thread count changes no byte.
textwalk plot example.tw --threads 1 -o a.html -o a.svg -o a.png -o a.pdf -o a.tsv
textwalk plot example.npy "$example" --threads 3 -o b.html -o b.svg -o b.png -o b.pdf -o b.tsv
for extension in html svg png pdf tsv; do
    cmp "a.$extension" "b.$extension"
done

# Two places on a line, and PageRank in closed form: 1 / 2.85 and 1.85 / 2.85.
printf '2 2\nnew_york 1 5\nb 3 5\n' >two.vec
printf 'source\ttarget\nnew york\tb\n' >edges.tsv
textwalk plot two.vec --edges edges.tsv --directed --projection pca -o two.tsv
printf 'id\tx\ty\tpagerank\nnew york\t-1\t0\t0.350877193\nb\t1\t0\t0.649122807\n' | cmp - two.tsv

# Labels alone replace a model's labels, and keep its links.
printf 'id\tlabel\np001\tfirst of all\n' >labels.tsv
textwalk export example.tw --labels labels.tsv --clusters 3 -o a.gexf -o a.graphml -o projector
edges=$(textwalk info "$example" --json | field edges)
for file in a.gexf a.graphml; do
    [ "$(textwalk info "$file" --json | field labelled_nodes)" = 1 ] || fail "labels of $file"
    [ "$(textwalk info "$file" --json | field edges)" = "$edges" ] || fail "edges of $file"
done
[ "$(grep -o 'for="cluster" value="[0-9]*"' a.gexf | sort -u | wc -l)" = 3 ] || fail "not 3 clusters"
grep -qF "x=\"$(sed -n 2p a.tsv | cut -f2 | cut -c1-5)" a.gexf || fail "not the places that plot gives"
grep -q 'first of all' projector/metadata.tsv || fail "no label for the projector"

# Markup in a title is drawn, never written out as markup.
printf 'id\ttext\n1\t</script><img src=x onerror=alert(1)>\n' >text.tsv
printf '1 1\n1 1\n' >one.vec
textwalk plot one.vec --text text.tsv --title '<img src=x>' -o one.svg -o one.html
if grep -q '<img' one.svg one.html; then fail "users' markup reached a file"; fi

refuses 2 "a map ends in" textwalk plot missing.npy -o map.jpg
refuses 2 "export writes" textwalk export example.tw -o graph.gml
refuses 1 "share no id" textwalk plot two.vec "$example" -o map.svg
refuses 1 "by label" textwalk plot two.vec --colour-by label -o map.svg
[ ! -e map.svg ] || fail "a failed run left a file"
