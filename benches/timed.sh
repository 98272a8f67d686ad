#!/usr/bin/env bash
# The distance sums that a timed search reaches in one second and in ten, on one thread.
set -euo pipefail
ringstep=${1:-target/release/ringstep}

for kind in "1024 --step-count 8" "16384 --step-count 8" "65536 --step-count 4" "1048576 --step-count 3"; do
    printf '%-24s' "$kind"
    for seconds in 1 10; do
        # shellcheck disable=SC2086 # The kind is a size and a flag.
        row=$("$ringstep" net search $kind --by mean --time-limit "$seconds" --threads 1 2>/dev/null | tail -n 1)
        printf '%12d' "$(cut -d, -f4 <<<"$row")"
    done
    echo
done
