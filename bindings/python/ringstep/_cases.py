"""Test cases for the contest problems."""

from os import PathLike
from typing import Literal, NamedTuple

from . import _core


class Case(NamedTuple):
    """One input within the statement's limits, and its answer."""

    name: str
    input: tuple[int, int]
    answer: int


def cases(
    problem: Literal["balling", "watch", "cards"],
    *,
    seed: int = 0,
    max_n: int | None = None,
    out: str | PathLike[str] | None = None,
    layout: Literal["oj", "kattis"] = "oj",
) -> list[Case]:
    """Cases that catch real mistakes. With `out`, they are also written to that new folder.

    >>> all(ringstep.watch.worst_case(*case.input) == case.answer for case in ringstep.cases("watch"))
    True
    """
    found = _core.cases(problem, seed, max_n, out, layout)
    return [Case(name, (first, second), answer) for name, (first, second), answer in found]
