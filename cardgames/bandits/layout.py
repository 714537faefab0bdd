"""The picture of the kinds of card on the printable rules page."""

from __future__ import annotations

from cardgames.core.cards import Card, art_of
from cardgames.core.notation import Notation
from cardgames.core.words import listing
from cardgames.drawing.cards import card_row
from cardgames.drawing.svg import Picture


def draw_layout(notation: Notation, copies: list[int]) -> Picture:
    """The highest card of each kind that is in play."""
    highest: dict[str, Card] = {
        card.kind: card for card, count in zip(notation.cards, copies, strict=True) if count
    }
    return card_row([art_of(card) for card in highest.values()], f"The kinds of card: {listing(highest)}.")
