"""The moves that the coach compares."""

from __future__ import annotations

from cardgames.robin_hood.rules import moves
from cardgames.robin_hood.rules.bag import colour_of
from cardgames.robin_hood.rules.board import Window
from cardgames.robin_hood.rules.cards import cards_in


def shortlist(window: Window) -> list[int]:
    """Every legal move, except a loot for a prize when its owner has a higher one of that colour on offer."""
    kept: dict[object, int] = {}
    for move in moves.legal_moves(window):
        if moves.verb_of(move) == moves.LOOT:
            aim = (*cards_in(move), moves.target_of(move), colour_of(moves.prize_of(move)))
            kept[aim] = max(kept.get(aim, move), move, key=moves.prize_of)
        else:
            kept[move] = move
    return list(kept.values())
