#!/usr/bin/env bash
# Ctrl-C, kill -9 and --resume.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
textwalk generate --nodes 1000 --edges 4000 --classes 4 -o net
run=(train net --method fused -d 32 --walks 60 --threads 1)

# Starts the run, and sends it a signal once it has saved a checkpoint.
stop_with() {
    rm -f out.npy.checkpoint
    "$TEXTWALK" "${run[@]}" --checkpoint-every 0 -o out.npy 2>log &
    until [ -e out.npy.checkpoint ] || ! kill -0 $!; do sleep 0.01; done
    kill "-$1" $!
    wait $! && fail "the run ended before the signal"
    [ "$(cat out.npy)" = earlier ] || fail "the earlier file was changed"
}

echo earlier >out.npy
stop_with INT
grep 'stopped while training' log
[ -z "$(find . -name '*.part')" ] || fail "Ctrl-C left a half-written file"

stop_with KILL
refuses 1 'other inputs' textwalk "${run[@]}" --seed 5 --resume -o out.npy
textwalk "${run[@]}" --resume -o out.npy
textwalk "${run[@]}" -o unbroken.npy
cmp out.npy unbroken.npy
[ ! -e out.npy.checkpoint ] || fail "a finished run left its checkpoint"
