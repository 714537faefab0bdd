"""How often one bot beats a table of another, with the seats rotated over shared deals.

    python -m benchmarks.coach_strength results.jsonl            # play what the file lacks, then report
    python -m benchmarks.coach_strength results.jsonl --report   # only report

Each game is appended to the file as it ends, so a run can be stopped and resumed, or shared between processes
with `--game` and `--part`. The part `ismcts` needs the extra `benchmark`.
"""

from __future__ import annotations

import argparse
import itertools
import json
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import cardgames as cg
from benchmarks import size
from cardgames.core.bots import Bot
from cardgames.core.search.statistics import average

KINDS = {kind.title: kind for kind in (cg.RobinHood, cg.Bandits, cg.Bandits52)}
PARTS = ("greedy", "tables", "ladder", "montecarlo", "ismcts", "networks")
FIRST_DEAL = 1000


class Duel(NamedTuple):
    title: str
    players: int
    hero: str
    against: str


def duels(title: str, part: str) -> Iterator[tuple[Duel, int]]:
    """Each with its number of games. Those against a bot that plays games out take seconds apiece."""
    is_quick = title != "Robin Hood"
    if part == "greedy":
        yield Duel(title, 3, "expert", "greedy"), 3000 if is_quick else 900
    elif part == "tables":
        yield from (
            (Duel(title, players, "expert", "greedy"), 1200 if is_quick else 300) for players in (5, 6)
        )
    elif part == "ladder":
        for lower, higher in itertools.pairwise(KINDS[title]().ladder):
            yield Duel(title, 3, higher, lower), 1500 if is_quick else 300
    elif part == "montecarlo":
        yield Duel(title, 3, "expert", "montecarlo"), 750 if title == "Bandits 52" else 300
    elif part == "ismcts":
        yield Duel(title, 3, "expert", "ismcts"), 60
    elif title == "Bandits 52":
        yield Duel(title, 3, "no-network", "greedy"), 1500
        yield Duel(title, 3, "no-network", "expert"), 900


def without_network(view: cg.View, rng: random.Random) -> cg.Move | str:
    """The expert with the same rollouts and solver, but no weight on the network's verdict."""
    evaluator = view.game.referee.evaluator
    assert evaluator is not None
    usual = evaluator.greedy_rollouts
    with patch.object(evaluator, "greedy_rollouts", lambda window: (usual(window)[0], 1.0)):
        return view.game.bots["expert"](view, rng)


def bot_called(name: str, game: cg.Game) -> Bot:
    if name == "ismcts":
        from benchmarks.open_spiel_player import ismcts

        return ismcts
    return without_network if name == "no-network" else game.bots[name]


def play_one(duel: Duel, number: int) -> dict[str, Any]:
    game = KINDS[duel.title](players=duel.players)
    deal, place = divmod(number, duel.players)
    seat, thinking = game.seats[place], {duel.hero: [], duel.against: []}

    def timed(view: cg.View, rng: random.Random) -> cg.Move | str:
        name, start = duel.hero if view.seat == seat else duel.against, time.process_time()
        move = bot_called(name, game)(view, rng)
        if len(view.legal_moves) > 1:
            thinking[name].append(time.process_time() - start)
        return move

    winners = cg.play(game, timed, seed=FIRST_DEAL + deal).states[-1].winners
    seconds = [round(statistics.fmean(times or [0]), 5) for times in thinking.values()]
    return {"duel": duel, "deal": deal, "won": (seat in winners) / len(winners), "seconds": seconds}


def results_in(path: Path) -> dict[Duel, list[dict[str, Any]]]:
    results = defaultdict(list)
    for line in path.read_text().splitlines() if path.exists() else []:
        result = json.loads(line)
        results[Duel(*result["duel"])].append(result)
    return results


def run(path: Path, titles: list[str], parts: list[str]) -> None:
    for part, title in itertools.product(parts, titles):
        for duel, count in duels(title, part):
            for number in range(len(results_in(path)[duel]), size(count, 1)):
                result = json.dumps(play_one(duel, number))
                with path.open("a") as file:
                    print(result, file=file)


def report(path: Path) -> None:
    """The games of one deal are not independent, so the interval is taken over deals."""
    for duel, results in sorted(results_in(path).items()):
        by_deal = defaultdict(list)
        for result in results:
            by_deal[result["deal"]].append(result["won"])
        error = average([statistics.fmean(shares) for shares in by_deal.values()]).error
        won = statistics.fmean(result["won"] for result in results)
        own, others = (
            1000 * statistics.fmean(result["seconds"][side] for result in results) for side in (0, 1)
        )
        print(
            f"{duel.title:10} {duel.hero:7} against {duel.players - 1} {duel.against:10} "
            f"{len(results):4} games: "
            f"wins {won:.1%} ± {1.96 * error:.1%} (95%); a choice takes {own:.1f} ms against {others:.1f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--game", choices=KINDS, action="append")
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--report", action="store_true", help="play nothing")
    arguments = parser.parse_args()
    if not arguments.report:
        run(arguments.results, arguments.game or list(KINDS), arguments.part or list(PARTS))
    report(arguments.results)
