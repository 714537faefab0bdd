"""Whether the coach's percentages come true, in games between greedy bots.

    python -m benchmarks.coach_calibration

From each game it takes one choice of each seat at random, and sets the chance that `advise` gives the move
that was played beside whether that seat went on to win.
"""

from __future__ import annotations

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Iterator

import cardgames as cg
from cardgames.coach.reviews import choice_steps
from cardgames.core.search.statistics import average

GAMES = (cg.RobinHood(), cg.Bandits(), cg.Bandits52())


def forecasts(game: cg.Game, seed: int, rollouts: int) -> Iterator[tuple[float, float]]:
    replay, rng = cg.play(game, seed=seed), random.Random(seed)
    winners = replay.states[-1].winners
    for seat in game.seats:
        steps = choice_steps(replay, seat)
        for step in rng.sample(steps, min(1, len(steps))):
            for rated in cg.advise(replay.states[step - 1].view(seat), rollouts=rollouts, seed=seed):
                if rated.move == replay.moves[step - 1]:
                    yield rated.win, (seat in winners) / len(winners)


def report(game: cg.Game, games: int, rollouts: int) -> None:
    tenths = defaultdict(list)
    for seed in range(games):
        for predicted, won in forecasts(game, seed, rollouts):
            tenths[min(9, int(10 * predicted))].append((predicted, won))
    print(f"{game.title}: {games:,} games, {rollouts} rollouts")
    for tenth, pairs in sorted(tenths.items()):
        predicted, won = statistics.fmean(pair[0] for pair in pairs), average([pair[1] for pair in pairs])
        print(
            f"  {tenth / 10:4.0%} to {(tenth + 1) / 10:4.0%}: {len(pairs):5} choices, predicted "
            f"{predicted:5.1%}, "
            f"won {won.value:5.1%} ± {won.error:.1%}, off by {100 * (won.value - predicted):+.1f}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--rollouts", type=int, default=100)
    arguments = parser.parse_args()
    for game in GAMES:
        report(game, arguments.games, arguments.rollouts)
