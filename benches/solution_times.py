"""Prints the CPU time of each program in solutions/ on its slowest case.

Usage: python3 benches/solution_times.py RINGSTEP
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SOLUTIONS = Path(__file__).resolve().parent.parent / "solutions"

# A case's time is the least of this many runs. More would shed more noise, and take longer.
RUNS = 3


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(command: list[str], case: Path) -> float:
    before = children_seconds()
    with case.open() as stdin:
        subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
    return children_seconds() - before


def build(source: Path, scratch: Path) -> list[str]:
    """Compiles a solution if it needs that, and returns the command that runs it."""
    if source.suffix == ".py":
        return [sys.executable, str(source)]
    compiler = ["rustc", "-O"] if source.suffix == ".rs" else ["c++", "-O2"]
    program = scratch / "solution"
    subprocess.run([*compiler, source, "-o", program], check=True)
    return [str(program)]


def report(ringstep: str, problem: str, scratch: Path) -> None:
    folder = scratch / problem
    subprocess.run([ringstep, "cases", problem, "--out", folder], check=True)
    for suffix in [".rs", ".cpp", ".py"]:
        source = SOLUTIONS / (problem + suffix)
        command = build(source, scratch)
        seconds = {}
        for case in folder.glob("*.in"):
            seconds[case] = min(cpu_seconds(command, case) for _ in range(RUNS))
        slowest = max(seconds, key=lambda case: seconds[case])
        print(f"{source.name}: {seconds[slowest] * 1000:.1f} ms on {slowest.read_text().strip()}")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for problem in ["balling", "watch", "cards"]:
            report(sys.argv[1], problem, Path(scratch))


if __name__ == "__main__":
    main()
