# shellcheck shell=bash
# A write that fails or is killed gives a clear error and leaves the earlier file whole.
# shellcheck source=tests/support/cli.sh
source "$TEXTWALK_SOURCE/tests/support/cli.sh"

cp -r "$TEXTWALK_SOURCE/corpora/example" example
textwalk train example -d 64 -o model.tw --quiet

# A limit on file size fails a write midway, as a full disk does.
with_little_room() { (ulimit -f 1 && "$@"); }

# survives OUTPUT COMMAND...: the command is given -o OUTPUT, over an earlier result.
survives() {
    local output=$1
    shift
    rm -rf out earlier
    mkdir out
    textwalk "$@" -o "out/$output" --quiet >/dev/null
    cp -r out earlier
    refuses 1 'cannot write .*File too large' with_little_room textwalk "$@" -o "out/$output"
    diff -r out earlier || fail "a failed '$*' changed or littered $output"
}

for extension in npy tsv vec bin tw; do
    survives "vectors.$extension" train example -d 16
done
for extension in svg png pdf html tsv; do
    survives "map.$extension" plot model.tw
done
survives corpus generate
survives corpus import example
survives walks.txt walks example --method deepwalk

ln -s /dev/full full.tw
refuses 1 'cannot write .*No space left' textwalk train example -d 16 -o full.tw
to_full_disk() { "$@" >/dev/full; }
refuses 1 'cannot write standard output: No space left' to_full_disk textwalk info example

to_closed_pipe() { "$@" | true; }
refuses 1 'cannot write standard output: Broken pipe' \
    to_closed_pipe textwalk walks example --method deepwalk -o -

# Root ignores permissions until it gives up the right to.
as_ordinary_user=()
[ "$(id -u)" != 0 ] || as_ordinary_user=(setpriv --bounding-set=-dac_override)
mkdir locked
cp model.tw locked
chmod a-w locked
refuses 1 'cannot write .*Permission denied' \
    "${as_ordinary_user[@]}" "$TEXTWALK" train example -d 16 -o locked/model.tw
chmod u+w locked
cmp model.tw locked/model.tw

# Enough walks to be still writing when the signal comes.
for signal in TERM KILL; do
    mkdir "$signal"
    echo earlier >"$signal/walks.txt"
    "$TEXTWALK" walks example --method deepwalk --walks 100000 --threads 1 -o "$signal/walks.txt" &
    until [ -n "$(find "$signal" -name '*.part' -size +0)" ]; do
        kill -0 $! || fail "the run ended before it wrote"
    done
    kill "-$signal" $!
    wait $! && fail "the run outlived SIG$signal"
    [ "$(cat "$signal/walks.txt")" = earlier ] || fail "SIG$signal damaged the earlier file"
done
[ "$(ls -A TERM)" = walks.txt ] || fail "SIGTERM left a partial file"
