"""Results of the contest problems that may be for arrays of queries."""

from collections.abc import Sized
from typing import Any, TypeVar

from . import _core
from ._result import Result

_Kind = TypeVar("_Kind", bound=Result)


def ask_each(kind: type[_Kind], function: str, keys: tuple[str, ...], *operands: Any) -> _Kind:
    if all(not isinstance(operand, Sized) or isinstance(operand, str) for operand in operands):
        return kind._ask(function, *operands)
    from . import _arrays

    return kind(_arrays.records(getattr(_core, function), keys, *operands))
