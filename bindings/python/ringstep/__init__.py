"""Exact answers about stepping round a ring: three contest problems, and circulant networks.

>>> ringstep.watch.worst_case(5, 3)
2
>>> ringstep.Circulant(64, [1, 14]).stats().diameter
6
>>> ringstep.search(312, step_count=3).steps
[4, 28, 39]
"""

from . import _core, balling, cards, watch
from ._cases import Case, cases
from ._circulant import Assessment, Circulant, Placement, Route, Stats
from ._progress import show_progress
from ._result import Explanation, Result, Svg
from ._search import Found, Largest, largest, largest_table, merge, search, sweep
from ._tables import Check, Finding, check, read

__version__: str = _core.VERSION

__all__ = [
    "Assessment",
    "Case",
    "Check",
    "Circulant",
    "Explanation",
    "Finding",
    "Found",
    "Largest",
    "Placement",
    "Result",
    "Route",
    "Stats",
    "Svg",
    "balling",
    "cards",
    "cases",
    "check",
    "largest",
    "largest_table",
    "merge",
    "read",
    "search",
    "show_progress",
    "sweep",
    "watch",
]
