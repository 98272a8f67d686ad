"""Results of the contest problems that may be for arrays of queries."""

from collections.abc import Sized
from typing import Any, TypeVar

from . import _core
from ._result import Result

_Own = TypeVar("_Own", bound=Result)


def ask_each(kind: type[_Own], function: str, keys: tuple[str, ...], *operands: Any) -> _Own:
    if all(not isinstance(own, Sized) or isinstance(own, str) for own in operands):
        return kind._ask(function, *operands)
    from . import _arrays

    return kind(_arrays.records(getattr(_core, function), keys, *operands))
