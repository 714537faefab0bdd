"""The lowest level of Bandits."""

from __future__ import annotations

import random

from cardgames.bandits.rules import moves
from cardgames.bandits.rules.board import ANSWERING, Window
from cardgames.bandits.rules.cards import move_of
from cardgames.bandits.rules.moves import Choices, Play
from cardgames.bandits.strategy.policies import answer
from cardgames.core.moves import Move
from cardgames.core.state import View, deciding_window

_FEELS_SAFE = 7  # guns


def beginner(view: View, rng: random.Random) -> Move:
    """Stash when possible, and otherwise draw until the guns feel safe. Then fire them all, at anybody."""
    return move_of(view.game.notation, _play(deciding_window(view), rng))


def _play(window: Window, rng: random.Random) -> Play:
    if window.board.phase == ANSWERING:
        return answer(window)
    for family in Choices(window).families:
        if family.verb == moves.STASH:
            return Play(moves.STASH, family.pool)
        if family.verb == moves.ATTACK and window.board.box.total(family.pool) >= _FEELS_SAFE:
            return Play(moves.ATTACK, family.pool, rng.choice(family.variants))
    return Play(moves.DRAW, [])
