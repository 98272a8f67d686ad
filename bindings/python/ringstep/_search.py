"""Searches for the best network of a size, and for the largest of a diameter."""

from collections.abc import Generator, Iterable
from operator import index
from os import PathLike
from typing import Any, Literal, TypedDict

from . import _core
from ._circulant import AboutNetwork

Path = str | PathLike[str]
Kernel = Literal["auto", "avx512", "avx2", "portable"]
Ranking = Literal["diameter", "mean"]


class Found(AboutNetwork):
    """One winner. The keys of sweep format 2 are there for the searches that need it."""

    diameter: int
    distance_sum: int
    mean_distance: float
    step_count: int
    ring: bool
    by: str
    all: bool
    proven: bool
    degree: int | None
    max_step: int | None
    classes: bool
    time_limit: float | None
    part: int
    parts: int
    finished: bool
    diameter_bound: int
    distance_sum_bound: int
    mean_distance_bound: float


class Largest(AboutNetwork):
    """The largest network so far. `upper_bound` is the greatest size that is not ruled out."""

    degree: int
    diameter: int
    distance_sum: int
    proven: bool
    upper_bound: int


class _Work(TypedDict):
    time_limit: float | None
    part: tuple[int, int] | None
    out: Path | None
    threads: int | None
    kernel: Kernel
    force: bool


def _result(record: dict[str, Any], stored: str) -> Any:
    """The result for a row. In place of a question it keeps its stored form, which `merge` takes."""
    result_type = Largest if "upper_bound" in record else Found
    return result_type(record, stored)


def _ranges(sizes: int | Iterable[int]) -> list[tuple[int, int]]:
    """The sizes as ranges with both ends. A `range` may be far too long to list."""
    if isinstance(sizes, range) and sizes.step == 1:
        return [(sizes.start, sizes.stop - 1)] if sizes else []
    return [(n, n) for n in (sizes if isinstance(sizes, Iterable) else [index(sizes)])]


def sweep(
    sizes: int | Iterable[int],
    *,
    step_count: int | None = None,
    degree: int | None = None,
    directed: bool = False,
    ring: bool = False,
    by: Ranking = "diameter",
    max_step: int | None = None,
    all: bool = False,
    classes: bool = False,
    time_limit: float | None = None,
    part: tuple[int, int] | None = None,
    out: Path | None = None,
    threads: int | None = None,
    kernel: Kernel = "auto",
    force: bool = False,
) -> Generator[Found, None, None]:
    """The winners for each size, in increasing order. The search goes on as they are read.

    The keywords are the flags of `net search`, with `part` as `(index, count)` from 1. With `out`,
    the file is the command's: it is stored as the work goes on, and its rows are not searched again.

    >>> [found.steps for found in ringstep.sweep(range(31, 34), step_count=2)]
    [[1, 7], [1, 7], [1, 6]]
    >>> [found.steps for found in ringstep.sweep(32, degree=5, classes=True)]
    [[1, 6, 16], [1, 10, 16]]
    """
    question = {
        "step_count": step_count,
        "degree": degree,
        "max_step": max_step,
        "directed": directed,
        "ring": ring,
        "by": by,
        "all": all,
        "classes": classes,
    }
    work = _Work(
        time_limit=time_limit, part=part, out=out, threads=threads, kernel=kernel, force=force
    )
    ranges = _ranges(sizes)
    # Bad arguments raise now, not at the first row.
    return _rows(_core.sweep(ranges, question, work) if ranges else None)


def _rows(running: _core.Running | None) -> Generator[Any, None, None]:
    if running is None:
        return
    try:
        while rows := running.next_rows():
            for record, stored in rows:
                yield _result(record, stored)
    finally:
        running.close()


def search(
    n: int,
    *,
    step_count: int | None = None,
    degree: int | None = None,
    directed: bool = False,
    ring: bool = False,
    by: Ranking = "diameter",
    max_step: int | None = None,
    time_limit: float | None = None,
    part: tuple[int, int] | None = None,
    out: Path | None = None,
    threads: int | None = None,
    kernel: Kernel = "auto",
    force: bool = False,
) -> Found:
    """The best network of n nodes, with `step_count` steps or a `degree`. `sweep` lists ties.

    >>> found = ringstep.search(450, step_count=2, directed=True)
    >>> found.network, found.diameter, found.proven
    (Circulant(450, [2, 185], directed=True), 35, True)
    """
    (found,) = sweep(
        index(n),
        step_count=step_count,
        degree=degree,
        directed=directed,
        ring=ring,
        by=by,
        max_step=max_step,
        time_limit=time_limit,
        part=part,
        out=out,
        threads=threads,
        kernel=kernel,
        force=force,
    )
    return found


def largest(
    degree: int,
    diameter: int,
    *,
    directed: bool = False,
    time_limit: float | None = None,
    part: tuple[int, int] | None = None,
    out: Path | None = None,
    threads: int | None = None,
    kernel: Kernel = "auto",
    force: bool = False,
) -> Largest:
    """The most nodes that a degree allows within a diameter, as `net largest` finds them.

    >>> ringstep.largest(degree=6, diameter=5).n
    203
    """
    work = _Work(
        time_limit=time_limit, part=part, out=out, threads=threads, kernel=kernel, force=force
    )
    [(record, stored)] = _core.largest(degree, diameter, directed, work)
    return Largest(record, stored)


def largest_table(
    degrees: int | Iterable[int],
    diameters: int | Iterable[int],
    *,
    directed: bool = False,
    time_limit: float | None = None,
    part: tuple[int, int] | None = None,
    out: Path | None = None,
    threads: int | None = None,
    kernel: Kernel = "auto",
    force: bool = False,
) -> Generator[Largest, None, None]:
    """The largest network of each cell, by degree and then by diameter, found as they are read.

    Each cell gets the whole `time_limit`, and `part` shares out whole cells. With `out`, the file
    is the command's: its proven cells are not searched again, and its other cells stay.

    >>> [cell.n for cell in ringstep.largest_table([4, 6], range(2, 5))]
    [13, 25, 41, 21, 55, 117]
    """
    work = _Work(
        time_limit=time_limit, part=part, out=out, threads=threads, kernel=kernel, force=force
    )
    degree_ranges = _ranges(degrees)
    diameter_ranges = _ranges(diameters)
    if not degree_ranges or not diameter_ranges:
        return _rows(None)
    # Bad arguments raise now, not at the first row.
    return _rows(_core.largest_table(degree_ranges, diameter_ranges, directed, work))


def merge(
    parts: Iterable[Found | Largest | Path | Iterable[Found | Largest]],
    *,
    out: Path | None = None,
    force: bool = False,
) -> list[Any]:
    """Joins results and files into the results of one unbroken run, and can store them in `out`.

    A part is a result, the list of results of one `sweep` or `largest_table`, or the path of a
    file. Their order does not matter. Largest networks give the best of each cell.

    >>> parts = [ringstep.search(312, step_count=3, part=(index, 4)) for index in range(1, 5)]
    >>> ringstep.merge(parts) == [ringstep.search(312, step_count=3)]
    True
    """
    if isinstance(parts, str | PathLike):
        parts = [parts]
    paths: list[Path] = []
    stored_forms: list[str] = []
    for part in parts:
        if isinstance(part, str | PathLike):
            paths.append(part)
            continue
        results = part if isinstance(part, Iterable) else [part]
        for found in results:
            if not isinstance(found, Found | Largest):
                raise TypeError(f"{type(found).__name__!r} object is not a result or a path")
            stored_forms.append(found._question)
    rows = _core.merge(paths, "".join(stored_forms), out, force)
    return [_result(record, stored) for record, stored in rows]
