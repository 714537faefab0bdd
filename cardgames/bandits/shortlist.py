"""The moves that the coach compares: a few for each idea, out of the millions that a large hand allows."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from cardgames.bandits import moves
from cardgames.bandits.board import Window
from cardgames.bandits.candidates import cheapest
from cardgames.bandits.memory import SMALLEST_STASH
from cardgames.bandits.moves import Choices, Family, Play
from cardgames.bandits.odds import Odds

_FAIR_RISK = Fraction(1, 4)
_CHEAP_DEFENCES = 2


def shortlist(window: Window) -> Iterator[Play]:
    """The same play may come twice."""
    odds = Odds(window)
    for family in Choices(window).families:
        if family.verb == moves.STASH:
            yield from _stashes(window, family)
        elif family.verb in (moves.ATTACK, moves.RAID):
            for target in family.variants:
                yield from (Play(family.verb, guns, target) for guns in _shots(window, odds, family, target))
        elif family.verb != moves.DEFEND:
            yield Play(family.verb, [])
        elif family.pool:
            holding = cheapest(window.board.box, family.pool, window.board.shootout.guns)
            yield from (
                Play(moves.DEFEND, stars) for stars in [*islice(holding, _CHEAP_DEFENCES), family.pool]
            )


def _stashes(window: Window, family: Family) -> Iterator[Play]:
    """All of the Loot, with or without the Trap; or all but a pair, which one more card makes a stash."""
    traps = [window.board.box.trap] * family.variants[-1]
    yield Play(moves.STASH, family.pool + traps)
    yield Play(moves.STASH, family.pool.copy())
    if len(richest := family.pool[SMALLEST_STASH - 1 :]) >= SMALLEST_STASH:
        yield Play(moves.STASH, richest + traps)


def _shots(window: Window, odds: Odds, family: Family, target: int) -> list[list[int]]:
    """The weakest card alone; the cheapest guns that will probably do; and every gun, for a fresh hand."""
    box, pool = window.board.box, family.pool
    guns = odds.guns_needed(target, _FAIR_RISK)
    return [[min(pool, key=box.values.__getitem__)], next(cheapest(box, pool, guns), pool), pool]
