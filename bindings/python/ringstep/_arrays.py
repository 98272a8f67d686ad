"""NumPy arrays on their way to the native module and back. It is imported only when needed."""

from collections.abc import Callable, Iterator, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

# A `formula` is an index into these, which are in the order of the native module's FORMULAS.
_FORMULAS = (_core.score, _core.worst_case, _core.deals)

# A block stays in the cache, and Python looks for an interrupt between two.
_BLOCK = 1 << 13


def integers(words: bytearray) -> NDArray[np.int64]:
    """The native module's 64-bit words as an array, without a copy."""
    return np.frombuffer(words, dtype=np.int64)


def _words(array: NDArray[Any]) -> bytes:
    """The bits of natural numbers, which the native module reads as unsigned."""
    return array.astype(np.int64, copy=False).tobytes()


def _not_an_operand(value: object) -> TypeError:
    return TypeError(f"an operand is an integer, a list or an array, not '{type(value).__name__}'")


def _holds_masks(operand: object) -> bool:
    """Whether a list has masked arrays in it, whose masks NumPy would drop."""
    if not isinstance(operand, list | tuple):
        return False
    # One number shows that a list is flat, which spares a loop over a long one.
    if operand and isinstance(operand[0], int):
        return False
    return any(isinstance(entry, np.ma.MaskedArray) or _holds_masks(entry) for entry in operand)


def _without_rounding(operand: ArrayLike) -> NDArray[Any]:
    """The operand as an array of NumPy's integers, or else of Python's objects."""
    if isinstance(operand, bytes | bytearray):
        raise _not_an_operand(operand)
    if _holds_masks(operand):
        raise TypeError("a list would lose the masks of its arrays; join them with numpy.ma.stack")
    array = np.asarray(operand)
    if array.dtype.kind in "iu":
        return array
    # NumPy makes floats of a list that mixes long integers with negative ones.
    array = np.asarray(operand, dtype=object)
    for entry in array.flat:
        # NumPy takes a set or a dict for one entry.
        if isinstance(entry, Sized) and not isinstance(entry, str):
            raise _not_an_operand(entry)
    return array


class _Queries:
    """The operands, broadcast and then flat, without the places where one of them is masked."""

    def __init__(self, *operands: ArrayLike) -> None:
        arrays = np.broadcast_arrays(*map(_without_rounding, operands))
        self._shape = arrays[0].shape
        self._mask: NDArray[np.bool_] | None = None
        for operand in operands:
            if isinstance(operand, np.ma.MaskedArray):
                mask = np.broadcast_to(np.ma.getmaskarray(operand), self._shape)
                self._mask = mask.copy() if self._mask is None else self._mask | mask
        if self._mask is None:
            self.columns = [array.reshape(-1) for array in arrays]
        else:
            self.columns = [array[~self._mask] for array in arrays]

    def one_by_one(self) -> Iterator[tuple[Any, ...]]:
        return zip(*(column.tolist() for column in self.columns), strict=True)

    def shaped(self, answers: NDArray[Any]) -> NDArray[Any]:
        """The answers in the places of their queries."""
        if self._mask is None:
            return answers.reshape(self._shape)
        filled = np.zeros(self._shape, dtype=answers.dtype)
        filled[~self._mask] = answers
        return np.ma.MaskedArray(filled, self._mask.copy())


def _to_array(values: list[int]) -> NDArray[Any]:
    """An array of 64-bit integers if all values fit, and of Python's own if not."""
    fits = max(values, default=0) <= np.iinfo(np.int64).max
    return np.array(values, dtype=np.int64 if fits else object)


def _in_blocks(
    formula: int, firsts: NDArray[Any], seconds: NDArray[Any]
) -> NDArray[np.int64] | None:
    """The quick way. None for an operand that is no natural number, or an answer past 63 bits."""
    for column in (firsts, seconds):
        if column.dtype.kind not in "iu" or column.min(initial=0) < 0:
            return None
    answers = np.empty(firsts.size, dtype=np.int64)
    for start in range(0, firsts.size, _BLOCK):
        block = slice(start, start + _BLOCK)
        found = _core.each(formula, _words(firsts[block]), _words(seconds[block]))
        if found is None:
            return None
        answers[block] = integers(found)
    return answers


def apply(formula: int, first: ArrayLike, second: ArrayLike) -> NDArray[Any]:
    """The answers as 64-bit integers, or as Python's own if one needs more bits."""
    queries = _Queries(first, second)
    answers = _in_blocks(formula, *queries.columns)
    if answers is None:
        # One at a time, which also gives a bad operand its message.
        answers = _to_array([_FORMULAS[formula](*pair) for pair in queries.one_by_one()])
    return queries.shaped(answers)


def records(
    find: Callable[..., _core.Answer], keys: tuple[str, ...], *operands: ArrayLike
) -> dict[str, NDArray[Any]]:
    """An array for each key of the answers."""
    queries = _Queries(*operands)
    found = [find(*query).record() for query in queries.one_by_one()]
    return {key: queries.shaped(_to_array([record[key] for record in found])) for key in keys}
