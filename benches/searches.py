"""Times whole searches as a user runs them: beside an earlier build, and beside other programs.

The programs that are compared take turns, so that a busy spell of the machine hits them all alike.
"""

import argparse
import re
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass, field

# People sweep ranges, and the slowest sizes set their time. Each of these is slow for its kind.
RANGES = [
    "2498..2502 --step-count 4",
    "3200..3201 --step-count 4 --by mean",
    "27000..27002 --step-count 3 --by mean",
    "718..722 --step-count 5",
    "1022..1025 --step-count 5",
    "299..302 --step-count 6",
    "2600..2604 --degree 9",
    "1199..1201 --step-count 4 --directed --by mean",
]

# The sizes and step counts for the other programs, which take seconds on each.
PEER_SIZES = [(100_000, 2), (4000, 3), (500, 4), (1000, 4), (300, 5)]

# A time is the least of this many runs. More would shed more noise, and take longer.
RUNS = 3


@dataclass
class Timing:
    """The runs of one command."""

    command: list[str]
    seconds: list[float] = field(default_factory=list)
    output: str = ""

    def run(self) -> None:
        started = time.perf_counter()
        finished = subprocess.run(self.command, capture_output=True, text=True, check=True)
        self.seconds.append(time.perf_counter() - started)
        self.output = finished.stdout

    def least(self) -> float:
        return min(self.seconds)

    def networks(self) -> set[str]:
        """The networks that the command has printed, such as C(13;1;5)."""
        return set(re.findall(r"C\([0-9;]+\)", self.output))


def run_in_turns(timings: list[Timing]) -> None:
    for _ in range(RUNS):
        for timing in timings:
            timing.run()


def search(ringstep: str, arguments: str, threads: int) -> Timing:
    return Timing([ringstep, "net", "search", *arguments.split(), "--threads", str(threads)])


def compare_with_earlier(ringstep: str, earlier: str) -> None:
    print("| Range | Earlier | Now | Gain | Two threads | Their gain |")
    print("|---|--:|--:|--:|--:|--:|")
    gains = []
    for arguments in RANGES:
        before = search(earlier, arguments, threads=1)
        now = search(ringstep, arguments, threads=1)
        threaded = search(ringstep, arguments, threads=2)
        run_in_turns([before, now, threaded])
        if not before.output == now.output == threaded.output:
            sys.exit(f"the winners of {arguments} differ")
        gain = before.least() / now.least()
        gains.append(gain)
        print(
            f"| `{arguments}` | {before.least():.2f} s | {now.least():.2f} s | {gain:.1f}"
            f" | {threaded.least():.2f} s | {now.least() / threaded.least():.2f} |",
            flush=True,
        )
    print(f"The geometric mean of the gains is {statistics.geometric_mean(gains):.2f}.")


def compare_with_peers(ringstep: str, circulant_mt: str, pcgpp: str) -> None:
    print("| n, steps | ringstep | circulant_mt | pcgpp | Ratio to the faster |")
    print("|---|--:|--:|--:|--:|")
    for n, steps in PEER_SIZES:
        ours = search(ringstep, f"{n} --step-count {steps} --ring --by mean --all", threads=1)
        flags = ["-n", str(n), "-k", str(steps), "-t", "1"]
        peers = [Timing([circulant_mt, *flags]), Timing([pcgpp, *flags, "-so", "1"])]
        run_in_turns([ours, *peers])
        for peer in peers:
            if peer.networks() != ours.networks():
                sys.exit(f"the winners of {' '.join(peer.command)} differ")
        faster = min(peer.least() for peer in peers)
        print(
            f"| {n}, {steps} | {1000 * ours.least():.1f} ms | {peers[0].least():.1f} s"
            f" | {peers[1].least():.1f} s | {faster / ours.least():.0f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ringstep")
    parser.add_argument("--earlier", metavar="RINGSTEP")
    parser.add_argument("--peers", nargs=2, metavar=("CIRCULANT_MT", "PCGPP"))
    arguments = parser.parse_args()
    if not arguments.earlier and not arguments.peers:
        parser.error("give --earlier, --peers or both")
    if arguments.earlier:
        compare_with_earlier(arguments.ringstep, arguments.earlier)
    if arguments.peers:
        compare_with_peers(arguments.ringstep, *arguments.peers)


if __name__ == "__main__":
    main()
