#!/usr/bin/env bash
# Times the release binary as a user runs it. Needs hyperfine, mawk and GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --locked
ringstep=target/release/ringstep
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

queries() {
    mawk -v lines="$1" 'BEGIN {
        srand(1)
        while (lines--) { n = 9e8 + int(rand() * 1e8); printf "%d %d\n", n, 1 + int(rand() * (n - 1)) }
    }'
}
peak() {
    /usr/bin/time --format "%M kB and %e s: $*" "$ringstep" "$@" >/dev/null
}

queries 1000000 >"$scratch/million"
hyperfine -N --warmup 2 --runs 20 "$ringstep watch --input $scratch/million" "mawk '{print \$1+\$2}' $scratch/million"
hyperfine -N --warmup 2 "$ringstep balling 999999937 2000" "$ringstep net stats 1e6 1 101 10007"
"$ringstep" net stats --ring --input "$scratch/million" >"$scratch/table"
hyperfine -N --runs 3 "$ringstep net check --threads 1 $scratch/table"
peak net check --threads 1 "$scratch/table"
peak watch --input "$scratch/million"
queries 10000000 | peak watch
peak balling 614889782588491410 1e9
peak net stats 1e6 1 101 10007
peak net stats 5e7 1 367 135721
peak net stats 5e7 1 2 3
peak net stats 1e9 1 1000 1000000
