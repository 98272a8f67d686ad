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
    all: bool = False,
    out: str | PathLike[str] | None = None,
    layout: Literal["oj", "kattis"] = "oj",
) -> list[Case]:
    """Cases that catch real mistakes. With `out`, they are also written to that new folder.

    With `all`, they are every valid input with no number above `max_n`, smallest first. More than
    10,000 are a `ValueError`, so `max_n` is then at most 100 for balling and 141 for the others.

    >>> all(ringstep.watch.worst_case(*case.input) == case.answer for case in ringstep.cases("watch"))
    True
    >>> [case.input for case in ringstep.cases("cards", max_n=3, all=True)]
    [(2, 2), (3, 2), (3, 3)]
    """
    found = _core.cases(problem, seed, max_n, all, out, layout)
    return [Case(name, (first, second), answer) for name, (first, second), answer in found]
