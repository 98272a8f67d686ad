"""The Python package beside the Rust library and two graph libraries."""

import os
import signal
import subprocess
import sys
import threading
import time
import timeit
from collections.abc import Callable

import igraph
import networkx
import numpy as np
import ringstep


def least(work: Callable[[], object], number: int = 1, repeat: int = 7) -> float:
    return min(timeit.repeat(work, number=number, repeat=repeat)) / number


def interrupt_delay(work: Callable[[], object]) -> float:
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    threading.Timer(0.2, interrupt).start()
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    sys.exit("the work ended before the interrupt")


def main() -> None:
    twin = subprocess.check_output(["cargo", "bench", "-q", "--bench", "python_twin"], text=True)
    sizes = 10**9 + np.arange(10**6)
    buttons = sizes * 618_034 // 10**6
    cases = [
        lambda: ringstep.watch.worst_case(sizes, buttons),
        lambda: ringstep.search(2048, step_count=4, threads=1),
        lambda: list(ringstep.sweep(range(500, 600), step_count=3, threads=1)),
    ]
    for line, work in zip(twin.splitlines(), cases, strict=True):
        name, rust = line.split("\t")
        print(f"{name}: {least(work):.4f} s, Rust {float(rust):.4f} s")
    one_call = least(lambda: ringstep.watch.worst_case(100_000, 317), number=10**5)
    print(f"one worst_case: {one_call:.2e} s")

    network = ringstep.Circulant(10**6, [1, 101, 10007])
    links = network.links().tolist()
    whole = least(lambda: igraph.Graph(network.n, links).distances(0), repeat=2)
    built = network.to_igraph()
    alone = least(lambda: built.distances(0), repeat=3)
    print(
        f"stats: {least(network.stats):.4f} s; igraph {whole:.2f} s, of which {alone:.2f} s search"
    )

    def with_networkx() -> object:
        graph = networkx.circulant_graph(network.n, network.steps)
        return networkx.single_source_shortest_path_length(graph, 0)

    print(f"NetworkX, with building the graph: {least(with_networkx, repeat=1):.1f} s")

    signal.signal(signal.SIGINT, signal.default_int_handler)
    long_work = [
        lambda: ringstep.search(3000, step_count=7, force=True),
        lambda: ringstep.search(10**7, step_count=4, time_limit=60),
        lambda: ringstep.largest(20, 14, time_limit=60),
        lambda: ringstep.cards.plan(99_984, 32, 5),
        ringstep.Circulant(10**9, [1, 1000, 10**6]).stats,
    ]
    print(f"the slowest interrupt: {max(map(interrupt_delay, long_work)):.3f} s")


if __name__ == "__main__":
    main()
