"""Sweeps, their files and parts, and long work."""

import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import islice, permutations
from pathlib import Path

import pandas
import pytest
import ringstep
from dask.distributed import Client, LocalCluster

# The deadline only turns a hang into a failure, so it is far above what a busy machine needs.
DEADLINE_SECONDS = 120
# The pause between two looks leaves the processor to the work. No result depends on it.
POLL_SECONDS = 0.01


def wait_until(what, condition):
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {DEADLINE_SECONDS} s in vain until {what}")
        time.sleep(POLL_SECONDS)


def test_a_sweep_makes_a_data_frame(answers):
    frame = pandas.DataFrame(
        found.as_dict() for found in ringstep.sweep(range(100, 120), step_count=3)
    )
    assert frame.equals(pandas.DataFrame(answers("net search 100..119 --step-count 3")))
    assert [found.n for found in ringstep.sweep([40, 9, 40, 20], step_count=2)] == [9, 20, 40]
    assert list(ringstep.sweep([], step_count=2)) == []


def test_sizes_and_winners_come_as_they_are_asked_for():
    countless = ringstep.sweep(range(9, 10**12), step_count=2, force=True)
    assert [found.n for found in islice(countless, 2)] == [9, 10]
    winners = ringstep.sweep(10**9 + 7, step_count=2, all=True)
    assert len(set(islice(winners, 5000))) == 5000


def test_the_command_and_python_resume_each_others_files(command):
    kind = "--degree 7 --classes"
    sweep = partial(ringstep.sweep, degree=7, classes=True)
    command(f"net search 20..30 {kind} --out sweep.csv")
    resumed = sweep(range(20, 41), out="sweep.csv")
    with pytest.raises(BlockingIOError):
        sweep(50, out="sweep.csv")
    assert list(resumed) == list(sweep(range(20, 41)))
    command(f"net search 20..50 {kind} --out sweep.csv")
    assert Path("sweep.csv").read_text() == command(f"net search 20..50 {kind}").stdout
    with pytest.raises(ValueError, match="another"):
        ringstep.search(20, degree=6, out="sweep.csv")
    largest = ringstep.largest(6, 4, out="largest.csv")
    printed = command("net largest --degree 6 --diameter 4 --out -").stdout
    assert Path("largest.csv").read_text() == printed
    assert ringstep.merge(["largest.csv"]) == [largest]


def test_a_table_has_the_cells_and_the_file_of_the_command(command):
    cells = [ringstep.largest(degree, diameter) for degree in (5, 6) for diameter in (2, 3, 4)]
    assert list(ringstep.largest_table([6, 5, 6], range(2, 5), out="table.csv")) == cells
    printed = command("net largest --degree 5..6 --diameter 2..4").stdout
    assert Path("table.csv").read_text() == printed
    assert ringstep.merge("table.csv") == cells
    parts = [ringstep.largest_table([5, 6], range(2, 5), part=(index, 7)) for index in range(1, 8)]
    assert ringstep.merge(reversed(parts)) == cells
    assert list(ringstep.largest_table(2, 7, directed=True)) == [
        ringstep.largest(2, 7, directed=True)
    ]
    assert list(ringstep.largest_table(range(0), 3)) == []


def test_a_table_is_refused_at_the_call_and_searched_as_it_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="10000 cells"):
        ringstep.largest_table(2, range(1, 10**18))
    with pytest.raises(ValueError, match="degree 6, diameter 101: diameter is 101"):
        ringstep.largest_table([4, 6], 101)
    with pytest.raises(ValueError, match=r"degree 18, diameter 5: .* time_limit or force"):
        ringstep.largest_table(18, [1, 5])

    # The second cell would take the whole hour.
    cells = ringstep.largest_table([4, 18], 5, time_limit=3600, out="table.csv")
    first = next(cells)
    cells.close()
    assert list(ringstep.largest_table(4, 5, out="table.csv")) == [first]
    assert ringstep.merge("table.csv") == [first]


def test_a_time_limit_gives_an_unproven_network():
    found = ringstep.search(1024, step_count=8, time_limit=0.05)
    assert not found.proven
    assert found.network.stats().distance_sum == found.distance_sum


PARTS = [(index, 4) for index in range(1, 5)]


@pytest.mark.parametrize("executor", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_parts_merge_from_an_executor(executor, command):
    whole = ringstep.search(400, step_count=4)
    with executor(2) as pool:
        futures = [pool.submit(ringstep.search, 400, step_count=4, part=part) for part in PARTS]
        parts = [future.result() for future in futures]
    assert ringstep.merge(parts, out="all.csv") == [whole]
    assert Path("all.csv").read_text() == command("net search 400 --step-count 4").stdout
    command("net search 400 --step-count 4 --part 1/4 --out first.csv")
    assert ringstep.merge([*parts[1:], "first.csv"]) == [whole]
    with pytest.raises(ValueError, match="part 1/4"):
        ringstep.merge(parts[1:])


def test_parts_merge_from_a_dask_cluster():
    def sweep(part=None):
        return list(ringstep.sweep([150, 151], degree=8, classes=True, part=part))

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        sweeps = client.map(sweep, PARTS)
        sizes = [client.submit(ringstep.largest, 8, 4, part=part) for part in PARTS]
        assert ringstep.merge(client.gather(sweeps)) == sweep()
        assert ringstep.merge(client.gather(sizes)) == [ringstep.largest(8, 4)]


@pytest.mark.parametrize(
    ("work", "stored"),
    [
        (
            lambda: ringstep.search(3000, step_count=7, force=True, out="saved"),
            "saved.3000.checkpoint",
        ),
        (lambda: ringstep.largest(14, 5, time_limit=3600, out="saved"), "saved"),
        (lambda: list(ringstep.largest_table(14, [5, 6], time_limit=3600, out="saved")), "saved"),
    ],
)
def test_long_work_shows_progress_lets_threads_run_and_saves_on_an_interrupt(
    work, stored, command, capsys
):
    has_ended = threading.Event()

    def shows_progress_or_has_ended():
        return "%" in capsys.readouterr().err or has_ended.is_set()

    def interrupt():
        # This thread runs only if the work has let go of the GIL.
        try:
            wait_until("the work shows progress", shows_progress_or_has_ended)
        finally:
            # Work that shows no progress is stopped too, so that the test fails and does not hang.
            if not has_ended.is_set():
                os.kill(os.getpid(), signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    ringstep.show_progress()
    with ThreadPoolExecutor(1) as pool:
        interrupter = pool.submit(interrupt)
        try:
            with pytest.raises(KeyboardInterrupt):
                work()
        finally:
            has_ended.set()
            ringstep.show_progress(None)
            signal.signal(signal.SIGINT, handler)
        interrupter.result()
    # By now the work is saved, and its file is free for the next run.
    assert Path(stored).stat().st_size > 0
    assert command("net export 3 1 --format edges --out saved --force").returncode == 0


def test_a_dash_and_a_device_only_get_the_rows(command, capsys):
    found = ringstep.search(20, step_count=2, out="-")
    assert capsys.readouterr().out == command("net search 20 --step-count 2").stdout
    ringstep.largest(4, 3, out="-")
    assert capsys.readouterr().out == command("net largest --degree 4 --diameter 3 --out -").stdout
    assert ringstep.search(20, step_count=2, out=os.devnull) == found
    assert ringstep.largest(4, 3, out=os.devnull).n == 25
    assert Path(os.devnull).is_char_device()
    assert list(Path().iterdir()) == []


def test_a_search_that_timed_out_says_that_it_is_unproven(caplog):
    ringstep.search(1024, step_count=8, time_limit=0.01)
    ringstep.largest(18, 5, time_limit=0.01)
    assert ["is unproven" in message for message in caplog.messages] == [True, True]


def test_tied_results_merge_in_any_order():
    ties = list(ringstep.sweep([32, 64], degree=5, classes=True))
    assert len(ties) == 3
    for order in permutations(ties):
        assert ringstep.merge(order) == ties


def test_a_file_that_pandas_saved_again_merges_and_resumes():
    for run in [partial(ringstep.largest, 6, 4), partial(ringstep.search, 10**9, step_count=2)]:
        found = run(out="saved.csv")
        plain = Path("saved.csv").read_text()
        pandas.read_csv("saved.csv").to_csv("saved.csv")
        assert ringstep.merge("saved.csv") == [found]
        assert run(out="saved.csv") == found
        assert Path("saved.csv").read_text() == plain
        Path("saved.csv").unlink()


def test_a_sweep_that_is_left_early_drops_the_rows_that_it_replaced(tmp_path):
    path = tmp_path / "sweep.csv"
    list(ringstep.sweep([60], degree=7, out=path))
    proven = path.read_text()
    path.write_text(proven.replace(",true,,1,1,true,", ",false,,1,1,false,"))
    assert path.read_text() != proven

    # The second size is too slow to be searched along with the first.
    rows = ringstep.sweep([60, 20_000], degree=7, out=path)
    assert next(rows).proven
    rows.close()
    assert path.read_text() == proven
