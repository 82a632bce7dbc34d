# shellcheck shell=bash
# Gives every fuzz harness its seeds, among them each input that ever made it fail.
build=$PWD
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

for harness in "$TEXTWALK_SOURCE"/tests/fuzz/*.c; do
    name=$(basename "$harness" .c)
    "$build/tests/fuzz/$name.replay" /dev/null "$TEXTWALK_SOURCE/tests/fuzz/seeds/$name"/* ||
        fail "the harness $name"
done
