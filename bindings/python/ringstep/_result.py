"""What every result is."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from . import _core

if TYPE_CHECKING:
    from typing_extensions import Self


class Svg(str):
    """A picture as SVG text, which a notebook shows."""

    def _repr_svg_(self) -> str:
        return str(self)


class Explanation(str):
    """Reasons in words and tables. `facts` has what `--explain --json` adds."""

    facts: dict[str, Any]

    def __repr__(self) -> str:
        return str(self)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return [_copied(item) for item in value]
    return value.copy() if hasattr(value, "copy") else value


def _frozen(value: Any) -> Hashable:
    if isinstance(value, dict):
        return tuple((key, _frozen(item)) for key, item in value.items())
    if hasattr(value, "tolist"):
        value = value.tolist()
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class Result:
    """The keys of the command's JSON, as attributes that cannot change. `from` is `from_`."""

    _record: dict[str, Any]
    _question: Any

    def __init__(self, record: dict[str, Any], question: Any = None) -> None:
        vars(self).update(_record=record, _question=question)

    @classmethod
    def _ask(cls, function: str, *arguments: Any) -> "Self":
        return cls(getattr(_core, function)(*arguments).record(), (function, arguments))

    def _answer(self) -> _core.Answer:
        # The answer is found again, since it cannot be pickled and the question can.
        if self._question is None:
            raise TypeError(f"{type(self).__name__} is not one query, so take one of its entries")
        function, arguments = self._question
        answer: _core.Answer = getattr(_core, function)(*arguments)
        return answer

    def as_dict(self) -> dict[str, Any]:
        """The object that the command prints with `--json`."""
        return {key: _copied(value) for key, value in self._record.items()}

    def explain(self) -> Explanation:
        """The reasons for the answer. Large inputs get a summary."""
        text, facts = self._answer().explain()
        explanation = Explanation(text)
        explanation.facts = facts
        return explanation

    def svg(self) -> Svg:
        """A picture of the answer."""
        return Svg(self._answer().svg())

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            try:
                return _copied(vars(self)["_record"][name.removesuffix("_")])
            except KeyError:
                kind = type(self).__name__
                raise AttributeError(f"{kind!r} object has no attribute {name!r}") from None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cannot assign to field {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *("from_" if key == "from" else key for key in self._record)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result) or type(other) is not type(self):
            return NotImplemented
        return _frozen(self._record) == _frozen(other._record)

    def __hash__(self) -> int:
        return hash(_frozen(self._record))

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={value!r}" for key, value in self._record.items())
        return f"{type(self).__name__}({fields})"
