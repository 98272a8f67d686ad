#!/usr/bin/env bash
# Takes every figure of docs/performance.md, in about half an hour. It needs what whole-process.sh needs,
# and a Python that has ringstep, igraph and NetworkX. Its arguments go to searches.py, and without
# any it leaves out the comparisons with other builds and programs.
set -euo pipefail
cd "$(dirname "$0")/.."
ringstep=target/release/ringstep

cargo bench --locked --bench contest --bench beyond --bench networks --bench search
benches/whole-process.sh
python3 benches/python.py
benches/reach.sh "$ringstep"
benches/timed.sh "$ringstep"
if [ $# -gt 0 ]; then
    python3 benches/searches.py "$ringstep" "$@"
fi
