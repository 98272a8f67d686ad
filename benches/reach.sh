#!/usr/bin/env bash
# The largest n that the search finishes in one second and in ten, on one thread. The time is
# not monotone in n, so this climbs by a fifth at a time and stops at the first n that takes longer.
set -euo pipefail
ringstep=${1:-target/release/ringstep}

for kind in 3 4 5 6 7 "3 --directed" "4 --directed" "5 --directed" "6 --directed"; do
    n=100 reached=0
    printf '%-14s' "$kind"
    for seconds in 1 10; do
        # shellcheck disable=SC2086 # The kind is a count and perhaps a flag.
        while [ "$reached" -lt 100000 ] &&
            timeout -s KILL "$seconds" "$ringstep" net search "$n" --step-count $kind --threads 1 --force >/dev/null; do
            reached=$n
            n=$((n * 6 / 5 > 100000 ? 100000 : n * 6 / 5))
        done 2>/dev/null
        printf '%8d' "$reached"
    done
    echo
done
