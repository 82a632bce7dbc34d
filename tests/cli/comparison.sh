#!/bin/bash
# A small version of the paper's comparison, from end to end. Two runs must agree to the byte, and
# each score must be near comparison.expected, which `make expected-scores` renews.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

# Other processors round differently, which sends training along a slightly different path.
tolerance=0.02
expected=$TEXTWALK_SOURCE/tests/cli/comparison.expected

for threads in 1 3; do
    textwalk experiment "$TEXTWALK_SOURCE/tests/cli/comparison.exp" --quiet --threads $threads \
        --corpora "$TEXTWALK_SOURCE/corpora" -o "run$threads" >"printed$threads"
    sed -E -i 's/(,[^,]*){3}$//' "run$threads/results.csv" # times and memory
done
cmp printed1 printed3
diff -r --exclude=cells run1 run3 || fail "two runs differ"

awk -F, 'NR > 1 { printf "%s %s %.3f\n", $2, $4, $6 }' run1/summary.csv >scores
if [ "${1:-}" = --renew ]; then
    cp scores "$expected"
fi
diff <(cut -d' ' -f1,2 "$expected") <(cut -d' ' -f1,2 scores) || fail "other rows than expected"
paste -d' ' "$expected" scores | awk -v tolerance=$tolerance '
    $6 - $3 > tolerance || $3 - $6 > tolerance { print $1, "at", $2, "was", $3, "and is", $6; bad = 1 }
    END { exit bad }' || fail "scores drifted; if that is intended, run 'make expected-scores'"
