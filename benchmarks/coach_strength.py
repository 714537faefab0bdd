"""How often "expert" beats two other bots, with the seats rotated over shared deals.

    python -m benchmarks.coach_strength results.jsonl            # play what the file lacks, then report
    python -m benchmarks.coach_strength results.jsonl --report   # only report

Each game is appended to the file as it ends, so a run can be stopped and resumed.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import cardgames as cg
from cardgames.core.bots import Bot
from cardgames.core.search.statistics import average

GAMES = {game.title: game for game in (cg.RobinHood(), cg.Bandits(), cg.Bandits52())}
FIRST_DEAL = 1000


def looter(view: cg.View, rng: random.Random) -> cg.Move | str:
    """Robin Hood: loots the highest prize whenever it can, whatever the risk, and otherwise is greedy."""
    loots = [(move.prize.value, rng.random(), move) for move in view.legal_moves if move.prize]
    return max(loots)[2] if loots else view.game.bots["greedy"](view, rng)


def gunslinger(view: cg.View, rng: random.Random) -> cg.Move | str:
    """Bandits: stashes as greedy does, and otherwise fires every gun at the largest hand."""
    plain = view.game.move(view.game.bots["greedy"](view, rng))
    guns = " ".join(str(card) for card in view.hand if card.kind in ("Outlaw", "Two-Faced"))
    if plain.verb not in ("draw", "attack") or not guns:
        return plain
    hands = view.snapshot()["hands"]
    target = max((len(hand), rng.random(), seat) for seat, hand in hands.items() if seat != view.seat)[2]
    return f"attack {target} with {guns}"


def low_card(view: cg.View, rng: random.Random) -> cg.Move | str:
    """Bandits 52: plays its lowest card, with no thought for its effect."""
    return min(view.legal_moves, key=lambda move: (move.cards[0].value, rng.random()))


STYLES = {"Robin Hood": looter, "Bandits": gunslinger, "Bandits 52": low_card}


def play_one(game: cg.Game, hero: str, opponent: Bot | str, number: int) -> dict[str, Any]:
    deal, place = divmod(number, len(game.seats))
    seat, thinking = game.seats[place], []

    def timed(view: cg.View, rng: random.Random) -> cg.Move | str:
        start = time.process_time()
        move = game.bots[hero](view, rng)
        if len(view.legal_moves) > 1:
            thinking.append(time.process_time() - start)
        return move

    bots = [timed if other == seat else opponent for other in game.seats]
    winners = cg.play(game, bots, seed=FIRST_DEAL + deal).states[-1].winners
    won = 1 / len(winners) if seat in winners else 0.0
    return {"deal": deal, "won": won, "choices": len(thinking), "seconds": round(sum(thinking), 3)}


def results_in(path: Path) -> dict[tuple[str, str, str], list[dict[str, Any]]]:
    results = defaultdict(list)
    for line in path.read_text().splitlines() if path.exists() else []:
        result = json.loads(line)
        results[result["game"], result["hero"], result["against"]].append(result)
    return results


def run(path: Path, games: int, style_games: int) -> None:
    """Greedy also meets each other style, to show what that style is worth."""
    plan: list[tuple[str, str, Bot | str, int]] = [(title, "expert", "greedy", games) for title in GAMES]
    plan += [(title, hero, STYLES[title], style_games) for title in GAMES for hero in ("greedy", "expert")]
    for title, hero, opponent, count in plan:
        against = getattr(opponent, "__name__", str(opponent))
        for number in range(len(results_in(path)[title, hero, against]), count):
            result = play_one(GAMES[title], hero, opponent, number)
            with path.open("a") as file:
                print(json.dumps({"game": title, "hero": hero, "against": against, **result}), file=file)


def report(path: Path) -> None:
    """The games of one deal are not independent, so the interval is taken over deals."""
    for (title, hero, against), results in results_in(path).items():
        by_deal = defaultdict(list)
        for result in results:
            by_deal[result["deal"]].append(result["won"])
        error = average([statistics.fmean(shares) for shares in by_deal.values()]).error
        won = statistics.fmean(result["won"] for result in results)
        seconds = sum(result["seconds"] for result in results) / sum(result["choices"] for result in results)
        print(
            f"{title:11} {hero:7} against two {against:11} {len(results):4} games: "
            f"wins {won:.1%} ± {1.96 * error:.1%} (95%), {seconds:.3f} s of CPU a choice"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--games", type=int, default=300, help="for each game, against greedy bots")
    parser.add_argument("--style-games", type=int, default=90, help="for each game, against another style")
    parser.add_argument("--report", action="store_true", help="play nothing")
    arguments = parser.parse_args()
    if not arguments.report:
        run(arguments.results, arguments.games, arguments.style_games)
    report(arguments.results)
