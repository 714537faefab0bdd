"""How far the coach's gaps between moves are from those of long rollouts, beside the errors that it states.

    python -m benchmarks.coach_error --first 1000

In a long rollout the network plays every seat for many turns, and judges the position that is reached. From
a position that the coach plays out or solves, the expert itself plays to the end. The errors were fitted on
seeds below 1000, and for Robin Hood below 2000. The seed also picks the size of the table.
"""

from __future__ import annotations

import argparse
import itertools
import math
import random
import statistics
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import cardgames as cg
from benchmarks.coach_calibration import KINDS, table_for
from cardgames.coach.grading import grade_of
from cardgames.coach.reviews import choice_steps
from cardgames.core.bots import finished
from cardgames.core.chance import Chance
from cardgames.core.search.network import CERTAIN
from cardgames.core.search.network_search import NetworkSearch
from cardgames.core.search.standings import Standing
from cardgames.core.search.statistics import Estimate, mean_of
from cardgames.core.state import window_of

TURNS = {"Robin Hood": (13, 40), "Bandits": (13, 25), "Bandits 52": (100, 100)}  # early, and late
CLOSE = 0.05
LATE = 0.8  # of the game's moves
EXPERT_GAMES = 4


class Pair(NamedTuple):
    """The coach's move and another, with the gap between them that was `found`."""

    view: cg.View
    best: Standing
    other: Standing
    found: Estimate
    is_late: bool


def long_rollouts(view: cg.View, move: cg.Move, samples: int, turns: int) -> Iterator[float]:
    referee, seat = view.game.referee, view.game.seats.index(view.seat)
    for key in range(10**6, 10**6 + samples):
        chance = Chance(key * 1000 + view.turn)
        sample = referee.sample(window_of(view), chance)
        rollout = referee.evaluator.rolling_out(sample, move, chance, seat, turns)
        yield finished(rollout).win / CERTAIN


def expert_games(view: cg.View, move: cg.Move, samples: int) -> Iterator[float]:
    for seed in range(min(samples, EXPERT_GAMES)):
        winners = cg.play(view.sample(seed=seed).after(move), "expert", seed=seed).states[-1].winners
        yield (view.seat in winners) / len(winners)


def pairs(game: cg.Game, seed: int, samples: int) -> Iterator[Pair]:
    """From a game between experts: two early decisions and six late ones, if anything is at stake in them."""
    replay, rng = cg.play(game, "expert", seed=seed), random.Random(seed)
    steps = [step for seat in game.seats for step in choice_steps(replay, seat)]
    for is_late, count in ((False, 2), (True, 6)):
        among = [step for step in steps if (step > LATE * len(replay.moves)) == is_late]
        for step in rng.sample(among, min(count, len(among))):
            view = replay.states[step - 1].view(replay.states[step - 1].to_move)
            finished((search := NetworkSearch(view, 0)).evaluate())
            best, *others = search.standings()
            if others and best.win.value > 0.1 and (other := rng.choice(others)).win.value < 0.9:
                play = (
                    expert_games
                    if search.is_solved
                    else partial(long_rollouts, turns=TURNS[game.title][is_late])
                )
                results = zip(play(view, best.move, samples), play(view, other.move, samples), strict=True)
                yield Pair(view, best, other, mean_of([one - two for one, two in results]), is_late)


def report(title: str, found: list[Pair]) -> None:
    """The rollouts' own noise is known, and is taken out of the measured error."""
    print(f"{title}: {len(found)} pairs")
    for is_close, is_late in itertools.product((True, False), (False, True)):
        if part := [
            one for one in found if (one.other.loss.value < CLOSE, one.is_late) == (is_close, is_late)
        ]:
            squares = mean_of(
                [(one.other.loss.value - one.found.value) ** 2 - one.found.error**2 for one in part]
            )
            low, measured, high = (math.sqrt(max(0, squares.value + k * squares.error)) for k in (-1, 0, 1))
            stated = math.sqrt(statistics.fmean(one.other.loss.error**2 for one in part))
            print(
                f"  {'close' if is_close else 'apart'}, {'late ' if is_late else 'early'}: "
                f"{len(part):4} pairs, error {measured:.1%} ± {(high - low) / 2:.1%}, stated {stated:.1%}"
            )
    marked = [one for one in found if grade_of(one.other, one.best.move) != "fine"]
    refuted = sum(one.found.value < -2 * one.found.error for one in marked)
    print(f"  of {len(marked)} marked moves, the rollouts prefer {refuted}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=KINDS, action="append")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--first", type=int, default=1000, help="the first game's seed")
    parser.add_argument("--samples", type=int, default=32)
    arguments = parser.parse_args()
    for title in arguments.game or KINDS:
        seeds = range(arguments.first, arguments.first + arguments.games)
        report(
            title, [one for seed in seeds for one in pairs(table_for(title, seed), seed, arguments.samples)]
        )
