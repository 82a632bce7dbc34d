#!/bin/bash
# Keyphrases on Inspec beat both baselines.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
needs_corpora

textwalk keyphrases train "$TEXTWALK_CORPORA/inspec/train.tsv" -o model
mapfile -t f1 < <(textwalk keyphrases score model "$TEXTWALK_CORPORA/inspec/test.tsv" --json | field f1)
holds "${f1[0]} > ${f1[1]} + 0.05 && ${f1[0]} > ${f1[2]} + 0.05"

# In a document far longer than any in training, the best phrase is not a stray one near the end.
cut -f2 "$TEXTWALK_CORPORA/inspec/train.tsv" >long.txt
best=$(textwalk keyphrases extract model long.txt --top 1 --json | field phrase)
holds "$(grep -ciF -- "$best" long.txt) >= 5"
