"""Bandits' cards and verbs, and the way between a Move and the engine's Play."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from cardgames.bandits.art import face
from cardgames.bandits.rules.deck import Box
from cardgames.bandits.rules.deck_lists import KIND_NAMES, SPECIALS, SPELLINGS, Deck, kind_and_value
from cardgames.bandits.rules.memory import HIDEOUT, PILE
from cardgames.bandits.rules.moves import Play
from cardgames.core.cards import Card
from cardgames.core.moves import Move
from cardgames.core.notation import Notation, Verb
from cardgames.core.seats import SEATS
from cardgames.support.text import listing, spaced

_VERBS = (
    Verb("draw", "draw", "draw", cards=False),
    Verb("stash", "stash", "stash G2 G3 G5"),
    Verb("attack", "attack", "attack P2 with O4 T1", target=True),
    Verb("raid", "raid", "raid P2 with O4 T1", target=True),
    Verb("defend", "defend", "defend L2 T3", means=True),
    Verb("yield", "yield", "yield", cards=False),
    Verb("backfire", "backfire", "backfire", cards=False),
)


@cache
def card_called(notation: str) -> Card:
    kind, value = kind_and_value(notation)
    name = f"{KIND_NAMES[kind]} {value}" if value else KIND_NAMES[kind]
    return Card(notation, KIND_NAMES[kind], value, name, face(kind, value), _order=(kind, value))


def notation_of(deck: Deck) -> Notation:
    """The specials can always be named, so that a move with one is refused by a rule, not as a misprint."""
    names = sorted({*deck, *SPECIALS}, key=kind_and_value)
    description = (
        f"The cards are {listing(names)}. If your box has other values, count them under My box on the app's "
        "Table page, or give them as in Bandits(deck={'G4': 5, …})."
    )
    return Notation([card_called(name) for name in names], _VERBS, description, spellings=SPELLINGS)


def box_of(notation: Notation, deck: Deck) -> Box:
    return Box(
        [KIND_NAMES.index(card.kind) for card in notation.cards],
        [card.value for card in notation.cards],
        [deck.get(card.notation, 0) for card in notation.cards],
    )


def place_name(place: int) -> str:
    """A place as events, pictures and snapshots call it."""
    if place == PILE:
        return "deck"
    return f"hands:{SEATS[place]}" if place < HIDEOUT else f"hideouts:{SEATS[place - HIDEOUT]}"


def written(notation: Notation, cards: Iterable[int]) -> str:
    return spaced(notation.write(cards))


def move_of(notation: Notation, play: Play) -> Move:
    verb = _VERBS[play.verb]
    cards = tuple(notation.cards[card] for card in play.cards)
    return Move(verb.word, cards, SEATS[play.target] if verb.target else None)


def play_of(notation: Notation, move: Move) -> Play:
    return Play(
        list(notation.verbs).index(move.verb),
        [notation.index(card) for card in move.cards],
        SEATS.index(move.target) if move.target else 0,
    )
