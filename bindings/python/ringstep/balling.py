"""Which stride wins the most balls from n boxes? (Codeforces 1866L)"""

from typing import Any

from ._contest import ask_each as _ask_each
from ._core import score
from ._result import Result

__all__ = ["Best", "Score", "best", "report", "score"]


class Best(Result):
    """The best stride. For arrays of queries, each attribute is an array."""

    n: Any
    m: Any
    stride: Any
    balls: Any


class Score(Result):
    """The balls that one stride wins."""

    n: int
    k: int
    balls: int


def best(n: Any, m: Any) -> Best:
    """The least stride up to m that wins the most balls.

    >>> ringstep.balling.best(13, 5).stride
    5
    >>> ringstep.balling.best([5, 13], 4).stride.tolist()
    [3, 4]
    """
    return _ask_each(Best, "balling_best", ("n", "m", "stride", "balls"), n, m)


def report(n: int, k: int) -> Score:
    """As `score`, with an explanation and a picture."""
    return Score._ask("balling_score", n, k)
