#!/bin/bash
# The counts of the public corpora.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
needs_corpora

while read -r corpus expected; do
    report=$(textwalk info --json --quiet "$TEXTWALK_CORPORA/$corpus")
    found=$(for name in nodes edges self_loops nodes_with_text labelled_nodes classes; do
        field $name <<<"$report"
    done | xargs)
    [ "$found" = "$expected" ] || fail "$corpus: $found"
done <<'END'
m10 38996 76548 167 10310 10310 10
dblp 60744 52867 47 60744 60744 4
cora 2708 5278 0 2708 2708 7
citeseer 3327 4552 124 3312 3312 6
cane-cora 2277 4771 230 2277 2211 7
cane-hepth 1038 1974 0 1038 0 0
blogcatalog 10312 333983 0 0 10312 39
wiki 2405 11596 1165 0 2405 17
END
