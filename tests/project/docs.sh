# shellcheck shell=bash
# Runs the ```sh blocks of each page in order, in a fresh copy of the files that they may use.
# Lines that call ./setup are left out: it is what runs the tests.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
PATH=$(dirname "$TEXTWALK"):$PATH

failed=()
for page in "$TEXTWALK_SOURCE"/{.,docs}/*.md; do
    name=$(basename "$page")
    [ $# = 0 ] || [[ " $* " == *" $name "* ]] || continue
    mkdir -p "$name/corpora"
    cp -r "$TEXTWALK_SOURCE"/{docs,examples,experiments,tests} "$name"
    cp -r "$TEXTWALK_SOURCE"/corpora/example "$name/corpora"
    chmod -R u+w "$name"
    awk '/^```/ { inside = $0 == "```sh"; next } inside && !/^\.\/setup /' "$page" >"$name.sh"
    echo "$name: $(grep -c . "$name.sh") lines"
    (cd "$name" && bash -ex "../$name.sh") >"$name.log" 2>&1 </dev/null || {
        tail "$name.log"
        failed+=("$name")
    }
done
[ ${#failed[@]} = 0 ] || fail "commands in ${failed[*]}"
