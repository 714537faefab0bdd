"""How often `rulebook.search` has a rule that answers a player's question among its first three.

python -m benchmarks.rule_search
"""

from __future__ import annotations

import argparse
import tomllib
from pathlib import Path

import cardgames as cg

SETS = {"written first": "rule_questions.toml", "held out": "rule_questions_held_out.toml"}


def misses(game: cg.Game, file: str) -> tuple[list[str], int]:
    questions = tomllib.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))[game.title]
    missed = [
        question
        for question, answers in questions.items()
        if {game.rulebook[answer] for answer in answers.split()}.isdisjoint(
            game.rulebook.search(question)[:3]
        )
    ]
    return missed, len(questions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--misses", action="store_true", help="list them; tuning on these spoils the held-out set"
    )
    shows_misses = parser.parse_args().misses
    for title, file in SETS.items():
        for game in (cg.RobinHood(), cg.Bandits(), cg.Bandits52()):
            missed, count = misses(game, file)
            print(
                f"{title}, {game.title}: {count - len(missed)} of {count}", *missed * shows_misses, sep="\n  "
            )
