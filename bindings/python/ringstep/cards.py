"""How many deals into m piles bring one of n cards to the top, and which bring it elsewhere?"""

from collections.abc import Iterable

from ._core import deals
from ._result import Result

__all__ = ["Deals", "Plan", "Replay", "deal", "deals", "plan", "report"]


class Deals(Result):
    """The deals that always suffice."""

    n: int
    m: int
    deals: int


class Plan(Result):
    """Where the named pile goes in each deal."""

    n: int
    m: int
    to: int
    reverse: bool
    slots: list[int]


class Replay(Result):
    """The deck after each deal."""

    n: int
    m: int
    card: int
    deck: list[int]
    slots: list[int]
    reverse: bool
    decks: list[list[int]]
    position: int


def plan(n: int, m: int, to: int, *, reverse: bool = False) -> Plan:
    """A shortest list of slots that brings any card to a position, counted from 1 at the top.

    >>> ringstep.cards.plan(27, 3, to=11).slots
    [2, 1, 2]
    """
    return Plan._ask("cards_plan", n, m, to, reverse)


def deal(
    n: int,
    m: int,
    card: int,
    *,
    deck: Iterable[int] | None = None,
    slots: Iterable[int | str] | None = None,
    reverse: bool = False,
) -> Replay:
    """Replays a trick. By default the deck is in order, and the named pile goes on top.

    >>> ringstep.cards.deal(21, 3, card=8, slots=["middle"] * 3).position
    11
    """
    listed = slots if slots is None or isinstance(slots, str) else ",".join(map(str, slots))
    cards = None if deck is None else list(deck)
    return Replay._ask("cards_replay", n, m, card, cards, listed, reverse)


def report(n: int, m: int) -> Deals:
    """As `deals`, with an explanation and a picture."""
    return Deals._ask("cards_deals", n, m)
