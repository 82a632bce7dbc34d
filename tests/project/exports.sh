# shellcheck shell=bash
# The libraries keep to the tw_ prefix, and the shared one exports just what the headers declare.
libraries=$PWD/.libs
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
[ -f "$libraries/libtextwalk.so" ] || exit 77

sed -nE 's/^TW_API [^(]*\b(tw_[a-z0-9_]+)\(.*/\1/p' "$TEXTWALK_SOURCE"/include/textwalk/*.h |
    sort >declared
nm -D --defined-only --format=just-symbols "$libraries/libtextwalk.so" | sort >exported
diff declared exported || fail "the headers (<) and the shared library (>) differ"

if nm -g --defined-only --format=just-symbols "$libraries/libtextwalk.a" | grep -vE '^(tw_|$)|:$'; then
    fail "these names in the static library could clash with a caller's"
fi
if nm -D --undefined-only --format=just-symbols "$libraries/libtextwalk.so" |
    grep -E '^(exit|abort|printf|puts|perror|stdout|stderr|rand|setlocale|__assert_fail)@'; then
    fail "the library must not print, exit or touch global state"
fi
