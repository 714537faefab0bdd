"""A move as users meet it."""

from __future__ import annotations

from dataclasses import dataclass, field

from cardgames.core.cards import Card, art_of
from cardgames.core.words import listing, spaced
from cardgames.drawing.cards import card_row
from cardgames.drawing.svg import escape


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Move:
    """One decision. `str(move)` is its notation, and it equals that text.

    In "loot P2 R9 with R7 R7 B7" the `verb` is "loot", the `target` P2, the `prize` R9, and
    `cards` are the three 7s.
    """

    verb: str
    cards: tuple[Card, ...] = ()
    target: str | None = None
    prize: Card | None = None
    _notation: str = field(init=False)

    def __post_init__(self) -> None:
        joint = "with" if self.target and self.cards else None
        words = (self.verb, self.target, self.prize, joint, *self.cards)
        object.__setattr__(self, "_notation", spaced(word for word in words if word is not None))

    def __eq__(self, other: object) -> bool:
        return self._notation == str(other) if isinstance(other, Move | str) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._notation)

    def __str__(self) -> str:
        return self._notation

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def _repr_html_(self) -> str:
        row = card_row([art_of(card) for card in self.cards], listing(card.name for card in self.cards))
        return f"<code>{escape(self)}</code> {row.to_html(row.width * 0.7) if self.cards else ''}"
