"""Positions and games that several test files use."""

from collections import Counter
from functools import cache

import cardgames as cg
from cardgames.bandits.rules.deck_lists import STANDARD

GAME = cg.Bandits()
ALL_CARDS = list(Counter(STANDARD).elements())
SMALL_DECK = {
    "G2": 4,
    "G9": 2,
    "M4": 3,
    "O2": 3,
    "L1": 1,
    "L3": 2,
    "T2": 2,
    "Tracker": 2,
    "Backfire": 2,
    "Trap": 2,
}
QUIET = {"P1": "M1 M1 M1 M1 M1 M3", "P2": "M3 M3 M3 M3 M3 M3", "P3": "M5 M5 M5 M5 M5 M5"}
"""Full hands that need no refill."""


def position(p1=QUIET["P1"], p2=QUIET["P2"], p3=QUIET["P3"], **places):
    return GAME.position(hands={"P1": p1, "P2": p2, "P3": p3}, **places)


def after(state, *moves):
    return cg.Replay(state, moves).states[-1]


def large_hand(players=6):
    """P1 holds 70 cards: one of every kind, and every card with guns."""
    hand = Counter({card: copies if card[0] in "OT" else 1 for card, copies in STANDARD.items()})
    rest = list((Counter(STANDARD) - hand).elements())
    hand = [*hand.elements(), *rest[: 70 - hand.total()]]
    others = {f"P{seat}": rest[3 - 3 * seat :][:3] for seat in range(2, players + 1)}
    loot = [card for card in rest[-30:-15] if card[0] in "GM"][:4]
    return cg.Bandits(players=players).position(hands={"P1": hand, **others}, hideouts={"P2": loot})


@cache
def played(seed, players=3, small=False):
    """A game in which greedy and random bots alternate round the table."""
    game = cg.Bandits(players=players, deck=SMALL_DECK if small else None, target=60)
    return cg.play(game, (["greedy", "random"] * 3)[:players], seed=seed)
