#!/usr/bin/env bash
# train on several ranks of one host.
# shellcheck source=tests/support/cli.sh
. "$TEXTWALK_SOURCE/tests/support/cli.sh"
if ! command -v mpirun >/dev/null || [[ $(ldd "$TEXTWALK") != *libmpi* ]]; then
    echo "skipped: this build or this machine has no MPI"
    exit 77
fi
# Open MPI keeps memory of its own to the end.
export ASAN_OPTIONS=detect_leaks=0
ranks() {
    mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n "$1" "$TEXTWALK" "${@:2}"
}
score() { textwalk classify "$1" --labels net --ratios 0.5 --json | field macro_f1; }
textwalk generate --nodes 1000 --edges 4000 --classes 4 -o net
run=(train net --method fused -d 32 --walks 10 --threads 1)

textwalk "${run[@]}" -o alone.npy
ranks 2 "${run[@]}" -o two.npy -o two.tw
ranks 4 "${run[@]}" -o four.npy
for vectors in two.tw four.npy; do
    holds "($(score $vectors) - $(score alone.npy)) ^ 2 <= 0.005 ^ 2"
done
refuses 2 'one process' ranks 2 train net -m diffusion -o x.npy

# A rank that dies ends the job, and the rest is done from the checkpoint.
ranks 2 "${run[@]}" --checkpoint-every 0 -o "$PWD/resumed.npy" &
until [ -e resumed.npy.checkpoint ] || ! kill -0 $!; do sleep 0.01; done
pkill -KILL --newest --full "^$TEXTWALK .*$PWD/resumed.npy"
wait $! && fail "the job succeeded without one of its ranks"
[ -e resumed.npy.checkpoint ] || fail "the checkpoint did not survive"
ranks 2 "${run[@]}" --resume -o resumed.npy
cmp resumed.npy two.npy
