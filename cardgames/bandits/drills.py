"""Endless drills for Bandits. Each lays out the keys of a lesson file, and the engine marks it."""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import Any

from cardgames.bandits.game import Bandits
from cardgames.core.moves import Move
from cardgames.core.state import State

Keys = dict[str, Any]


def _deals(rng: random.Random) -> Iterator[State]:
    game = Bandits()
    while True:
        yield game.deal(seed=rng.getrandbits(32))


def _moves(state: State, verb: str) -> list[Move]:
    return [move for move in state.legal_moves if move.verb == verb]


def _stashes(rng: random.Random) -> Keys:
    state = next(state for state in _deals(rng) if 2 <= len(_moves(state, "stash")) <= 5)
    return {
        "title": "Find every stash",
        "rules": ["stash", "trap-counts-nothing"],
        "text": "A stash is three or more Loot cards of one kind, with or without the Booby Trap.",
        "task": "Find every different stash in this hand: pick its cards, and press Stash.",
        "seed": state.seed,
        "quiz": {"find": ["stash"]},
        "hints": ["You need not stash all that you hold. Try leaving out each card in turn."],
    }


def _shootouts(rng: random.Random) -> Iterator[tuple[State, Move, list[Move]]]:
    """Deals and attacks on P2, with the defences that hold, where at least two do and one does not."""
    for state in _deals(rng):
        if attacks := [move for move in _moves(state, "attack") if move.target == "P2"]:
            attack = rng.choice(attacks)
            answering = state.after(attack)
            defences = _moves(answering, "defend")
            holding = [
                move
                for move in defences
                if any(event.kind == "hold" for event in answering.after(move).events)
            ]
            if 2 <= len(holding) < len(defences):
                yield state, attack, holding


def _stars(move: Move) -> int:
    return sum(card.value for card in move.cards)


def _defence(rng: random.Random) -> Keys:
    state, attack, holding = next(_shootouts(rng))
    cheapest = [str(move) for move in holding if _stars(move) == min(map(_stars, holding))]
    return {
        "title": "The cheapest defence",
        "rules": ["defend", "hold"],
        "text": "A defence holds if its stars equal the guns or pass them.",
        "task": "Hold off this attack with as few stars as you can.",
        "seed": state.seed,
        "opening": [str(attack)],
        "goal": {"move": cheapest},
        "solution": cheapest[:1],
        "hints": ["Two-Faced have stars too, and a tie is enough."],
        "success": "It holds, with no star wasted.",
        "wrong": "That does not stop the guns, so your hand is captured.",
        "mistakes": {
            "answer": [str(max(holding, key=_stars))],
            "when": {"event": "hold"},
            "say": "That holds, but fewer stars would do.",
        },
    }


def _bank(rng: random.Random) -> Keys:
    state = next(state for state in _deals(rng) if _moves(state, "stash"))
    cards = state.snapshot()
    loot = [card for card in map(state.game.card, cards["deck"]) if card.kind == "Gold Bar"]
    return {
        "title": "What do you bank?",
        "rules": ["bank", "carry-over"],
        "text": "When a round ends, the worth of your Hideout is added to your banked total.",
        "task": "You draw the pile's last card. What is your banked total after the round?",
        "start": {
            "hands": cards["hands"],
            "hideouts": {"P1": [str(card) for card in loot[: rng.randint(3, 6)]]},
            "banked": {seat: rng.randint(10, 45) for seat in state.game.seats},
            "round": 2,
            "deck_size": 1,
        },
        "quiz": {"ask": "banked", "after": ["draw"]},
        "hints": ["Only what lies in your Hideout is banked."],
        "wrong": "Add your Hideout to your banked total. Loot in hand counts nothing.",
    }


DRILLS = {"stashes": _stashes, "defence": _defence, "bank": _bank}
