#!/bin/bash
# classify, links, reconstruct and cluster on inputs whose scores are known.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

# Three cliques of ten, whose vectors lie near three axes.
mkdir corpus
awk 'BEGIN {
    print "source\ttarget" > "corpus/edges.tsv"
    print "id\tlabel" > "corpus/labels.tsv"
    print "30 3" > "good.vec"
    for (i = 0; i < 30; i++) {
        for (j = i + 3; j < 30; j += 3) print "node " i "\tnode " j > "corpus/edges.tsv"
        print "node " i "\tclass" i % 3 > "corpus/labels.tsv"
        print "node_" i, (i % 3 == 0) + i / 1000, i % 3 == 1, (i % 3 == 2) > "good.vec"
    }
}'

textwalk classify good.vec --labels corpus --ratios 0.5,0.7 --json >folder.json
[ "$(field ratio <folder.json | xargs)" = "0.5 0.7" ] || fail "a record for each ratio"
for score in macro_precision macro_recall macro_f macro_f1 micro_f1; do
    holds "$(field $score <folder.json | tail -1) > 0.95"
    holds "$(field ${score}_std <folder.json | tail -1) < 0.1"
done
textwalk classify good.vec --labels corpus/labels.tsv --ratios 0.5,0.7 --json >file.json
holds "$(field micro_f1 <file.json | tail -1) > 0.95"
textwalk classify good.vec corpus --ratios 0.7 >printed
grep -q '^0.7.* ± ' printed || fail "spreads for people"

{ cat corpus/labels.tsv; printf 'node 0\tclass1\n'; } >several.tsv
holds "$(textwalk classify good.vec --labels several.tsv --ratios 0.7 --json |
    field threshold_micro_f1) > 0.5"

{ cat corpus/labels.tsv; printf 'stranger\tclass1\n'; } >more.tsv
printf 'id\tlabel\nx\ta\ny\tb\n' >other.tsv
refuses 1 "no vector for 1 of the 31.*stranger" textwalk classify good.vec --labels more.tsv
textwalk classify good.vec --labels more.tsv --skip-missing >/dev/null
refuses 1 "share no id.*'x'.*'node_0'" textwalk classify good.vec --labels other.tsv
refuses 1 "no labelled nodes" textwalk classify good.vec corpus/edges.tsv
refuses 2 "needs --labels" textwalk classify good.vec
refuses 2 "ratios takes" textwalk classify good.vec --labels corpus --ratios 30

textwalk reconstruct good.vec corpus --top 9,18 --json >ranks.json
holds "$(field map <ranks.json) == 1 && $(field precision_at_9 <ranks.json) == 1"
holds "$(field precision_at_18 <ranks.json) == 0.5"
refuses 2 "top takes" textwalk reconstruct good.vec corpus --top 0

textwalk cluster good.vec --labels corpus -o clusters.tsv --json >clusters.json
holds "$(field clusters <clusters.json) == 3 && $(field nmi <clusters.json) == 1"
[ "$(head -1 clusters.tsv)" = "$(printf 'id\tcluster')" ] || fail "the header of the assignments"
holds "$(awk 'NR > 1 { print (NR % 3) $2 }' clusters.tsv | sort -u | wc -l) == 3"
holds "$(textwalk cluster good.vec -k 5 --json | field clusters) == 5"
holds "$(textwalk cluster good.vec corpus/edges.tsv --json | field clusters) == 4"
refuses 2 "end -o in .tsv" textwalk cluster good.vec -o clusters.csv
refuses 1 "cannot make 31" textwalk cluster good.vec -k 31
cp corpus/labels.tsv before.tsv
refuses 1 "would replace" textwalk cluster good.vec --labels corpus -o corpus/labels.tsv
cmp before.tsv corpus/labels.tsv

textwalk links corpus --method diffusion -d 8 --keep 0.6 --json --threads 1 >links.json
holds "$(field hidden_edges <links.json) == 54 && $(field auc <links.json) > 0.95"
holds "$(field average_precision <links.json) > 0.95"
textwalk links corpus --method diffusion -d 8 --keep 0.6 --json --threads 3 | cmp - links.json
refuses 2 "keep takes" textwalk links corpus --keep 1
