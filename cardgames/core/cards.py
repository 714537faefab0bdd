"""A card as users meet it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import total_ordering

from cardgames.drawing.cards import Face, card_row, plain_face
from cardgames.drawing.svg import Art


@total_ordering
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Card:
    """One kind of card. `str(card)` is its notation, and it equals that text.

    `kind` is its colour, suit or type, `value` its number, and `name` what a player calls it.
    Cards sort in their game's order.
    """

    notation: str
    kind: str
    value: int
    name: str
    _art: Art | None = None
    _order: tuple[int, ...] = field(default=(), kw_only=True)

    def __eq__(self, other: object) -> bool:
        return self.notation == str(other) if isinstance(other, Card | str) else NotImplemented

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self != other and (self._order, self.notation) < (other._order, other.notation)

    def __hash__(self) -> int:
        return hash(self.notation)

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Card {self.notation}>"

    def _repr_html_(self) -> str:
        return card_row([art_of(self)], self.name).to_html()


def give_order(cards: Iterable[Card]) -> None:
    """Make cards sort as they are listed, unless they have an order already."""
    for index, card in enumerate(cards):
        if not card._order:
            object.__setattr__(card, "_order", (index,))


def art_of(card: Card) -> Art:
    return card._art or plain_face(card.notation)


def face_of(card: Card) -> Face:
    return card.notation, art_of(card)
