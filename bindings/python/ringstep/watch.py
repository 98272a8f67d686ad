"""How many presses of +1 and +k may it take to set a watch of n minutes? (Lanqiao 2018)"""

from typing import Any

from ._contest import ask_each as _ask_each
from ._core import worst_case
from ._result import Result

__all__ = ["Best", "Route", "WorstCase", "best", "report", "route", "worst_case"]


class Best(Result):
    """The best second button. For an array of dials, each attribute is an array."""

    n: Any
    k: Any
    presses: Any
    lower_bound: Any


class Route(Result):
    """A shortest way between two minutes."""

    n: int
    k: int
    from_: int
    to: int
    plus_one: int
    plus_k: int
    presses: int


class WorstCase(Result):
    """The most presses for one dial and button."""

    n: int
    k: int
    presses: int


def best(n: Any) -> Best:
    """The least k with the smallest worst case.

    >>> ringstep.watch.best(450).k
    59
    """
    return _ask_each(Best, "watch_best", ("n", "k", "presses", "lower_bound"), n)


def route(n: int, k: int, from_: int, to: int) -> Route:
    """The presses of each button on a shortest way.

    >>> ringstep.watch.route(47, 11, 0, 35)
    Route(n=47, k=11, from=0, to=35, plus_one=2, plus_k=3, presses=5)
    """
    return Route._ask("watch_route", n, k, from_, to)


def report(n: int, k: int) -> WorstCase:
    """As `worst_case`, with an explanation and a picture."""
    return WorstCase._ask("watch_worst_case", n, k)
