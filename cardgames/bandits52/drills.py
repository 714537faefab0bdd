"""Endless drills for Bandits 52. Each lays out the keys of a lesson file, and the engine marks it."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import Any

from cardgames.bandits52.game import Bandits52
from cardgames.core.moves import Move
from cardgames.core.state import State

Keys = dict[str, Any]


def _moments(rng: random.Random) -> Iterator[tuple[Keys, State]]:
    """A position from each of many games of random play, and the keys that lay it out."""
    while True:
        game = Bandits52(players=rng.randint(4, 5))
        state = game.deal(seed=rng.getrandbits(32))
        for _ in range(rng.randint(2, 20)):
            if not state.is_over:
                state = state.after(rng.choice(state.legal_moves))
        if min(state.scores.values()) > 1:
            yield {"options": game.options, "start": state.snapshot()}, state


def _plays(rng: random.Random, ranks: tuple[int, ...]) -> tuple[Keys, State, Move]:
    """A position in which a card of one of these ranks may be played."""
    return next(
        (keys, state, move)
        for keys, state in _moments(rng)
        for move in state.legal_moves
        if move.cards[0].value in ranks
    )


def _matches(rng: random.Random) -> Keys:
    keys = next(keys for keys, state in _moments(rng) if 2 <= len(state.legal_moves) <= 5)
    return keys | {
        "title": "Find every play",
        "rules": ["match", "no-match"],
        "text": "You must match the top card's suit or rank if you can. If you cannot, any card goes.",
        "task": "Find every card that you may play: pick one, press Play, and go on to the next.",
        "quiz": {"find": ["play"]},
        "hints": ["Look for the suit first, and then for the rank."],
    }


def _next(rng: random.Random) -> Keys:
    keys, _, move = _plays(rng, (7, 8, rng.choice((2, 7, 8, 9))))
    return keys | {
        "title": "Who plays next?",
        "rules": ["reverse", "skip"],
        "text": "The arrows show the direction of play. A 7 reverses it, and an 8 skips a player.",
        "task": f"You play the {move.cards[0].name}. Who plays next?",
        "quiz": {"ask": "to_move", "after": [str(move)]},
        "hints": ["A player who draws a penalty still plays."],
        "wrong": "Follow the arrows from your seat, once the card has had its effect.",
    }


def _penalty(rng: random.Random) -> Keys:
    keys, state, move = _plays(rng, (2, 13))
    victim = state.after(move).to_move
    return keys | {
        "title": "How many cards are drawn?",
        "rules": ["draw", "penalty-cards"],
        "text": "A 2 asks for two cards and a King for five, if the pile has them to give.",
        "task": f"You play the {move.cards[0].name}. How many cards does {victim} draw?",
        "quiz": {"ask": f"gain:{victim}", "after": [str(move)]},
        "hints": ["Your card will be the top card. Under it, anything but a 2 or a King can be drawn."],
        "wrong": "The 2s and Kings of the pile are never drawn.",
    }


DRILLS = {"plays": _matches, "next": _next, "penalty": _penalty}
