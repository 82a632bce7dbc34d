#!/usr/bin/env bash
# On real corpora, fused is no worse than the better of its halves, on few walks and on many.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
needs_corpora

score() {
    textwalk train "$TEXTWALK_CORPORA/$1" "${@:2}" --quiet -o out.npy
    textwalk classify out.npy --labels "$TEXTWALK_CORPORA/$1" --ratios 0.3 --quiet --json |
        field macro_f1
}

text=$(score cora -m doc2vec -d 128)
for walks in 10 80; do
    fused=$(score cora -m fused -d 128 --walks $walks)
    holds "$fused >= 0.80 && $fused >= $text"
    holds "$fused >= $(score cora -m deepwalk --walk-model cbow -d 128 --walks $walks)"
done
holds "$(score m10 -m fused) >= 0.72"
