"""NumPy arrays on their way to the native module and back. It is imported only when needed."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

_FORMULAS = (_core.score, _core.worst_case, _core.deals)

# A block stays in the cache, and Python looks for an interrupt between two.
_BLOCK = 1 << 13


def integers(words: bytearray) -> NDArray[np.int64]:
    return np.frombuffer(words, dtype=np.int64)


def _words(array: NDArray[Any]) -> bytes:
    return array.astype(np.int64, copy=False).tobytes()


def _broadcast(*operands: ArrayLike) -> tuple[NDArray[Any], ...]:
    def exact(operand: ArrayLike) -> NDArray[Any]:
        array = np.asarray(operand)
        # NumPy makes floats of a list that mixes long integers with negative ones.
        return array if array.dtype.kind in "iu" else np.asarray(operand, dtype=object)

    return tuple(np.broadcast_arrays(*map(exact, operands)))


def _narrowed(values: list[int], shape: tuple[int, ...]) -> NDArray[Any]:
    fits = max(values, default=0) <= np.iinfo(np.int64).max
    return np.array(values, dtype=np.int64 if fits else object).reshape(shape)


def apply(formula: int, first: ArrayLike, second: ArrayLike) -> NDArray[Any]:
    """The answers as 64-bit integers, or as Python's own if one needs more bits."""
    arrays = _broadcast(first, second)
    firsts, seconds = (array.reshape(-1) for array in arrays)
    if all(array.dtype.kind in "iu" and array.min(initial=0) >= 0 for array in arrays):
        answers = np.empty(firsts.size, dtype=np.int64)
        for start in range(0, firsts.size, _BLOCK):
            block = slice(start, start + _BLOCK)
            found = _core.each(formula, _words(firsts[block]), _words(seconds[block]))
            if found is None:
                break
            answers[block] = integers(found)
        else:
            return answers.reshape(arrays[0].shape)
    # One at a time, which also gives a bad operand its message.
    pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
    return _narrowed([_FORMULAS[formula](*pair) for pair in pairs], arrays[0].shape)


def records(
    find: Callable[..., _core.Answer], keys: tuple[str, ...], *operands: ArrayLike
) -> dict[str, NDArray[Any]]:
    """An array for each key of the answers."""
    arrays = _broadcast(*operands)
    queries = zip(*(array.reshape(-1).tolist() for array in arrays), strict=True)
    found = [find(*query).record() for query in queries]
    return {key: _narrowed([record[key] for record in found], arrays[0].shape) for key in keys}
