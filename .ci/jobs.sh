# shellcheck shell=bash
# Sourced by run and release, whose jobs are functions named job_NAME.
set -euo pipefail
cd "$(dirname "$0")/.."
top=$PWD
work=$top/build-ci
logs=$work/logs
mkdir -p "$logs"
exec </dev/null
# Jobs share the processors, so a waiting thread should sleep.
export OMP_WAIT_POLICY=passive

# run_jobs NAME...: one after the other, each with a log of its own.
run_jobs() {
    local name began verdict
    for name; do
        began=$SECONDS
        rm -f "$logs/$name.verdict"
        # Tested directly, the job would run on past its own errors.
        "job_$name" >"$logs/$name.log" 2>&1 &
        verdict=passed
        wait $! || verdict=FAILED
        echo "$verdict" >"$logs/$name.verdict"
        printf '%-10s %s in %d s\n' "$name" "$verdict" $((SECONDS - began))
    done
}

# conclude NAME...: shows the end of each failed job's log, and fails if there was one.
conclude() {
    local name failed=()
    for name; do
        if ! grep -qsx passed "$logs/$name.verdict"; then
            failed+=("$name")
            printf '\n===== %s =====\n' "$name"
            grep -vE '^  (CC|CCLD|GEN) ' "$logs/$name.log" | tail -n 60
        fi
    done
    if [ ${#failed[@]} -gt 0 ]; then
        echo "FAILED after $SECONDS s: ${failed[*]}; the logs are in $logs"
        return 1
    fi
    echo "All $# jobs passed in $SECONDS s."
}
