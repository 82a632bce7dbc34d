#!/bin/bash
# Floors for diffusion and tadw on the public corpora, a little below their measured scores.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
needs_corpora

# score LABELLED_CORPUS TRAIN_ARGUMENT...: macro-F1 with 30% of the labels.
score() {
    textwalk train "${@:2}" -o vectors.npy || fail "cannot train"
    textwalk classify vectors.npy --labels "$1" --ratios 0.3 --repeats 3 --json | field macro_f1
}

while read -r method name floor; do
    holds "$(score "$TEXTWALK_CORPORA/$name" "$TEXTWALK_CORPORA/$name" --method "$method") >= $floor"
done <<'END'
diffusion m10 0.795
diffusion dblp 0.76
diffusion cora 0.85
diffusion citeseer 0.69
diffusion wiki 0.53
tadw m10 0.645
tadw dblp 0.69
END

cane=$TEXTWALK_CORPORA/cane-cora
holds "$(textwalk links "$cane" --method diffusion --keep 0.55 --json | field auc) >= 0.945"

shuffled() { shuf --random-source="$cane/data.txt"; }
for variant in text links rewired mixed; do
    mkdir $variant
    cp "$cane"/{data,graph,group}.txt $variant
    chmod u+w $variant/*
done
printf '0\t0\n' >text/graph.txt # a loop is no edge
rm links/data.txt
tr -d '\r' <"$cane/graph.txt" | tr -s '[:blank:]' '\n' | shuffled | paste - - >rewired/graph.txt
shuffled <"$cane/data.txt" >mixed/data.txt
declare -A scores
for variant in text links rewired mixed; do
    scores[$variant]=$(score "$cane" $variant --method diffusion)
done
holds "${scores[text]} >= 0.8 && ${scores[links]} >= 0.77"
holds "${scores[rewired]} >= ${scores[text]} - 0.02"
holds "${scores[mixed]} >= ${scores[links]} - 0.03"
