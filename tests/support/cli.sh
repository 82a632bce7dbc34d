# shellcheck shell=bash
# Sourced by each test of the command line, which then runs in an empty folder of its own.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

textwalk() { "$TEXTWALK" "$@"; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# refuses STATUS PATTERN COMMAND...: the command must exit so, with a message that matches.
refuses() {
    local wanted=$1 pattern=$2 status=0 message
    shift 2
    message=$("$@" 2>&1 >/dev/null) || status=$?
    [ "$status" = "$wanted" ] || fail "$* exited with $status, not $wanted: $message"
    grep -qE -- "$pattern" <<<"$message" || fail "$* said: $message"
}

# field NAME: that field's values in the JSON on standard input, one a line.
field() { sed -nE "s/^ *\"$1\": \"?([^\"]*[^\",])\"?,?$/\1/p"; }

# holds EXPRESSION: a comparison of numbers, such as "0.8 >= 0.7".
holds() { awk "BEGIN { exit !($1) }" || fail "not true: $1"; }

needs_corpora() {
    if [ ! -d "${TEXTWALK_CORPORA:-}" ]; then
        echo "skipped: TEXTWALK_CORPORA does not name the public corpora"
        exit 77
    fi
}
