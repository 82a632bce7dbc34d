#!/bin/bash
# What an experiment writes, and which cells a second run reuses.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

mkdir data out
cp -r "$TEXTWALK_SOURCE/corpora/example" data/
chmod -R u+w data
cat >grid.exp <<'END'
corpora = example
tasks = classify, links, reconstruct, cluster
ratios = 0.2, 0.5
repeats = 3
links.repeats = 1
top = 5
scores = macro_f1, auc, map, nmi

[diffusion]
dimension = 4, 8

[=SUM(1,2) | <b>"50%" & a_b\]
method = diffusion
dimension = 8

[tfidf]
END

# computes "N of M" ARGUMENT...
computes() {
    textwalk experiment grid.exp --corpora data -o out/grid "${@:2}" >printed 2>notes
    grep -q "computed $1 cells" notes || fail "not $1: $(cat notes)"
}
has() { grep -qF -- "$2" "out/grid/$1" || fail "$1 lacks $2"; }

computes "3 of 3"
grep -qE '^diffusion \(dimension=8\) +0\.[0-9]{3} ± ' printed || fail "the printed table"
holds "$(wc -l <out/grid/results.csv) == 1 + 3 * 5 + 2"
awk -F, 'NR == 2 { exit !($NF > 1) }' out/grid/results.csv || fail "no peak memory"
has results.csv "\"'=SUM(1,2) | <b>\"\"50%\"\" & a_b\\\","
has tables.md '| =SUM(1,2) \| &lt;b>"50%" &amp; a\_b\\ |'
has tables.tex '50\%'"''"' \& a\_b\textbackslash{} & '
has record.json "$(sha256sum <data/example/edges.tsv | cut -c1-64)"
has record.json "method=diffusion dimension=4 seed=1"
for figure in macro_f1-by-dimension-at-20 auc-by-dimension map-by-dimension nmi-by-dimension; do
    for format in svg png pdf; do
        [ -s "out/grid/figures/example-$figure.$format" ] || fail "no $figure.$format"
    done
done

cp -r out/grid first
computes "0 of 3"
diff -r first out/grid
damaged=$(grep -l "dimension=4.*task=cluster" out/grid/cells/*)
head -c 100 "first/cells/${damaged##*/}" >"$damaged"
computes "1 of 3"
cmp first/tables.md out/grid/tables.md

# From here on one task and score, to draw fewer figures.
sed -i -E '/^(tasks|links|top)/d; s/^scores.*/scores = macro_f1/; s/^(ratios = 0.2).*/\1/' grid.exp
computes "3 of 3"
sed -i 's/= 4, 8/= 6, 8/' grid.exp
computes "1 of 3" --json
holds "$(field mean <printed | wc -l) == 4"
printf 'newcomer\tgenetics\n' >>data/example/labels.tsv
computes "3 of 3"

refuses 1 "grid.exp, line 1: .*example" textwalk experiment grid.exp --corpora nowhere -o out/none
[ ! -e out/none ] || fail "a refused run made its folder"
refuses 1 "missing.exp" textwalk experiment missing.exp -o out/none
refuses 2 "give -o once" textwalk experiment grid.exp -o a -o b
rm data/example/labels.tsv
refuses 1 "no task can be run on example" textwalk experiment grid.exp --corpora data -o out/none
