"""A game of Bandits as plain data: the whole of it, or what one seat knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardgames.bandits.board import ANSWERING, OVER, Board, Window
from cardgames.bandits.cards import place_name
from cardgames.bandits.engine import Engine
from cardgames.bandits.memory import HIDEOUT, PILE, Memory
from cardgames.core.notation import Notation
from cardgames.core.referee import Snapshot
from cardgames.core.seats import NOBODY, SEATS, seat_name
from cardgames.drawing.cards import UNSEEN

EVERYONE = "everyone"


def places(board: Board) -> list[int]:
    return [*range(board.players), *range(HIDEOUT, HIDEOUT + board.players), PILE]


def snapshot(engine: Engine, notation: Notation) -> Snapshot:
    cards = {PILE: notation.write(reversed(engine.pile))}
    for seat in range(engine.board.players):
        cards[seat] = notation.write(engine.hand(seat))
        cards[HIDEOUT + seat] = notation.write(engine.hideout(seat))
    return _describe(engine.board, cards, dict(enumerate(engine.memories)), notation)


def observe(window: Window, notation: Notation) -> Snapshot:
    board = window.board
    cards = {
        place: notation.write(window.certain(place)) + [UNSEEN] * window.unknown(place)
        for place in places(board)
    }
    cards[PILE] = [UNSEEN] * board.sizes[PILE]  # what is known of the pile says nothing of its order
    return _describe(board, cards, {} if window.seat == NOBODY else {window.seat: window.memory}, notation)


def _describe(
    board: Board, cards: Mapping[int, list[str]], memories: Mapping[int, Memory], notation: Notation
) -> Snapshot:
    seats = SEATS[: board.players]
    extra = {
        "turn": board.turn if board.turn > 1 else None,
        "over": board.phase == OVER,
        "shootout": board.phase == ANSWERING and _shootout(board, notation),
        "takings": [row.copy() for row in board.takings],
        "known": _known(board, memories, notation),
    }
    return {
        "hands": {seat: cards[index] for index, seat in enumerate(seats)},
        "hideouts": {seat: cards[HIDEOUT + index] for index, seat in enumerate(seats)},
        "banked": dict(zip(seats, board.banked, strict=True)),
        "deck": cards[PILE],
        "boneyard": notation.write(board.boneyard),
        "round": board.round,
        "to_move": seat_name(board.to_move()),
        "extra": {key: value for key, value in extra.items() if value},
    }


def _shootout(board: Board, notation: Notation) -> dict[str, Any]:
    shootout = board.shootout
    target = shootout.attacker if shootout.backfired else shootout.defender
    return {"by": SEATS[board.active], "against": SEATS[target], "cards": notation.write(shootout.cards)}


def _known(board: Board, memories: Mapping[int, Memory], notation: Notation) -> dict[str, Any]:
    """What everyone remembers, and for each seat the other players' places of which it remembers more."""
    public = board.public.bags
    known = {EVERYONE: {place_name(place): notation.write(bag) for place, bag in enumerate(public) if bag}}
    for seat, memory in memories.items():
        known[SEATS[seat]] = {
            place_name(place): notation.write(bag)
            for place, bag in enumerate(memory.bags)
            if place not in (seat, HIDEOUT + seat) and bag != public[place]
        }
    return {observer: bags for observer, bags in known.items() if bags}
