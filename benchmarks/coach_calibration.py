"""Whether the coach's percentages come true, in games between experts.

    python -m benchmarks.coach_calibration results.jsonl --games 10000

It sets the chance that the coach gives its move, at every choice, beside whether that seat went on to win.
It does the same for the chart of `plot_scores`: every seat's chance, after every turn but the last.
A game's chances share one result, so the errors are taken over games. The seed also picks the size of the
table. Each line ends with the curve that would fit best, on top of the evaluator's own. Fit on seeds below
200000. Games are appended to the file, so a run can be stopped and resumed. Begin a new file after a change.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.optimize import curve_fit
from scipy.special import expit, logit

import cardgames as cg
from cardgames.core.bots import finished
from cardgames.core.search.network_search import NetworkSearch
from cardgames.core.search.rollout_search import fresh_outcomes
from cardgames.core.search.statistics import Estimate

KINDS = {kind.title: kind for kind in (cg.RobinHood, cg.Bandits, cg.Bandits52)}
SIZES = {"Robin Hood": range(3, 7), "Bandits": range(2, 7), "Bandits 52": range(2, 9)}
_HOUSE_ROLLOUTS = 120


class Forecast(NamedTuple):
    source: str
    seed: int
    players: int
    chance: float
    won: float


@cache
def _table(title: str, players: int) -> cg.Game:
    return KINDS[title](players=players)


def table_for(title: str, seed: int) -> cg.Game:
    return _table(title, SIZES[title][seed % len(SIZES[title])])


def forecasts(game: cg.Game, seed: int) -> Iterator[Forecast]:
    """Each move is the first of `advise`, without the work of wording its reasons."""
    start = state = game.deal(seed=seed)
    moves, made, players = [], [], len(game.seats)
    while not state.is_over:
        move = state.legal_moves[0]
        if len(state.legal_moves) > 1:
            finished((search := NetworkSearch(state.view(state.to_move), seed)).evaluate())
            best = finished(search.measuring(move := search.best()))
            made.append((state.to_move, round(best.win.value, 4)))
        moves.append(move)
        state = state.after(move)
    for seat, chance in made:
        yield Forecast("hints", seed, players, chance, (seat in state.winners) / len(state.winners))
    for line in cg.plot_scores(cg.Replay(start, moves), y="chance").data:
        yield from (Forecast("chart", seed, players, one / 100, line.y[-1] / 100) for one in line.y[:-1])


def under_house_rules(usual: cg.Game, seed: int) -> Iterator[Forecast]:
    """The rollouts' chance at three steps of a game between greedy bots, which is what they assume."""
    rng, table = random.Random(seed), usual.option_table
    house = {
        key: option.printed + rng.choice([-2, -1, 1, 2])
        for key, option in table.items()
        if option.is_house_rule
    }
    *states, end = cg.play(type(usual)(players=len(usual.seats), **house), "greedy", seed=seed).states
    for state in rng.choices(states, k=3):
        outcomes = finished(fresh_outcomes(state.view(state.to_move), [None], _HOUSE_ROLLOUTS, seed))[None]
        won = (state.to_move in end.winners) / len(end.winners)
        yield Forecast("house rules", seed, len(usual.seats), fmean(one.share for one in outcomes), won)


def tenths(found: list[Forecast]) -> Iterator[Estimate]:
    """For each tenth of the range from 0 to 1: the wins less the chances."""
    misses: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for one in found:
        misses[min(9, int(10 * one.chance))][one.seed].append(one.won - one.chance)
    for by_game in misses.values():
        count = sum(map(len, by_game.values()))
        off = sum(map(sum, by_game.values())) / count
        yield Estimate(off, math.hypot(*(sum(game) - off * len(game) for game in by_game.values())) / count)


def best_curve(found: list[Forecast]) -> str:
    chances, wins = np.array([(one.chance, one.won) for one in found if 0 < one.chance < 1]).T
    (power, shift), _ = curve_fit(lambda x, a, b: expit(a * x + b), logit(chances), wins, (1, 0))
    return f"power {power:.2f}, factor {math.exp(shift):.2f}"


def report(title: str, found: list[Forecast]) -> None:
    for source in dict.fromkeys(one.source for one in found):
        for players in [*SIZES[title], None]:
            if part := [one for one in found if one.source == source and players in (None, one.players)]:
                worst = max(tenths(part), key=lambda off: abs(off.value))
                games = len({one.seed for one in part})
                print(
                    f"{title}, {source}, {players or 'all'} players, {games} games: "
                    f"the worst tenth is off by {worst.value:+.1%} ± {worst.error:.1%}; {best_curve(part)}"
                )


def resumed(
    path: Path, title: str, seeds: list[int], measure: Callable[[cg.Game, int], Iterable[Forecast]]
) -> list[Forecast]:
    """The forecasts of these seeds' games. The file gains the games that it lacks."""
    path.touch()
    games = {(name, seed): rows for name, seed, rows in map(json.loads, path.read_text().splitlines())}
    for seed in seeds:
        if (title, seed) not in games:
            games[title, seed] = list(measure(table_for(title, seed), seed))
            with path.open("a") as file:
                print(json.dumps([title, seed, games[title, seed]]), file=file)
    return [Forecast(*row) for seed in seeds for row in games[title, seed]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--game", choices=KINDS, action="append")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first", type=int, default=200_000, help="the first game's seed")
    parser.add_argument("--players", type=int, help="leave out the games at other sizes of table")
    parser.add_argument(
        "--house",
        action="store_true",
        help="measure greedy rollouts under house rules, in a file of their own",
    )
    arguments = parser.parse_args()
    for title in arguments.game or KINDS:
        every = range(arguments.first, arguments.first + arguments.games)
        seeds = [seed for seed in every if arguments.players in (None, len(table_for(title, seed).seats))]
        measure = under_house_rules if arguments.house else forecasts
        report(title, resumed(arguments.results, title, seeds, measure))
