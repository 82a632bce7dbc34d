# shellcheck shell=bash
# corpora/fetch, against files on this machine.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"
command -v curl unzip >/dev/null || exit 77

mkdir -p corpora origin/inner
cp "$TEXTWALK_SOURCE/corpora/fetch" corpora
printf 'a b\r\n' >origin/edges.txt
printf 'a x\n' >origin/inner/labels.txt
(cd origin && zip -qr set.zip inner && tar -czf set.tgz inner)
sum() { echo "$1" | sha256sum | cut -d' ' -f1; }
cat >corpora/manifest <<END
# a comment
one/edges.txt $(sum 'a b') file://$PWD/origin/edges.txt
one/labels.txt $(sum 'a x') file://$PWD/origin/set.zip
two/labels.txt $(sum 'a x') file://$PWD/origin/set.tgz
bad/edges.txt $(sum 'other') file://$PWD/origin/edges.txt
END

corpora/fetch one two
[ "$(cat corpora/one/edges.txt corpora/{one,two}/labels.txt)" = $'a b\na x\na x' ] || fail "content"
refuses 1 'wrong checksum' corpora/fetch
[ ! -e corpora/bad ] || fail "a file with the wrong checksum was kept"
refuses 1 'choose from one two bad' corpora/fetch three
rm -r origin
corpora/fetch one
echo damaged >corpora/one/edges.txt
refuses 1 'cannot get' corpora/fetch one

if [ -d "${TEXTWALK_CORPORA:-}" ]; then
    awk '!/^#/ { print $2 "  " $1 }' "$TEXTWALK_SOURCE/corpora/manifest" |
        (cd "$TEXTWALK_CORPORA" && sha256sum --check --ignore-missing)
fi
