#!/bin/bash
# Keyphrases on Inspec beat both baselines.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
needs_corpora

textwalk keyphrases train "$TEXTWALK_CORPORA/inspec/train.tsv" -o model
mapfile -t f1 < <(textwalk keyphrases score model "$TEXTWALK_CORPORA/inspec/test.tsv" --json | field f1)
holds "${f1[0]} > ${f1[1]} + 0.05 && ${f1[0]} > ${f1[2]} + 0.05"
