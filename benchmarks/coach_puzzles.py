"""Mines puzzles from games between greedy bots, and writes them as lessons beside each game.

    python -m benchmarks.coach_puzzles            # mine them again, replacing the files
    python -m benchmarks.coach_puzzles --verify   # try the shipped ones on worlds that mining never saw

A position is a puzzle if one move beats every other legal move by a wide margin, on three separate samples.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

import cardgames as cg
from cardgames.coach.advice import effect_of
from cardgames.coach.grading import fresh_shares
from cardgames.coach.knowledge import knowledge, place_title
from cardgames.core.bots import finished
from cardgames.core.search.race import plain_move
from cardgames.core.search.statistics import Estimate, average, gap
from cardgames.support.text import listing, spaced
from cardgames.teaching.courses import puzzle_folder, puzzles
from cardgames.teaching.lesson import Lesson

GAMES = (cg.RobinHood(), cg.Bandits(), cg.Bandits52())
PUZZLES = 12
CHOICES = range(3, 11)
MARGIN = 0.10
SAMPLES = ((24, 0), (120, 1), (1500, 3))  # the worlds, and by how many errors the margin must be passed
MOST_OF_A_SORT = 3
PATIENCE = 80  # games after which one more of each sort is let in

Shares = dict[Any, list[float]]


def lead_of(best: cg.Move, shares: Shares) -> Estimate:
    """How far a move is ahead of its nearest rival."""
    return min(gap(shares[best], shares[move]) for move in shares if move != best)


def clear_best(view: cg.View) -> tuple[cg.Move, Shares] | None:
    """The first sample names the move, and the later ones can only reject it."""
    best = None
    for seed, (worlds, errors) in enumerate(SAMPLES, 1):
        shares: Shares = finished(fresh_shares(view, view.legal_moves, worlds, seed))
        best = best or max(shares, key=lambda move: sum(shares[move]))
        lead = lead_of(best, shares)
        if lead.value - errors * lead.error < MARGIN:
            return None
    return (best, shares) if best else None


def mined(game: cg.Game) -> Iterator[tuple[cg.Replay, cg.Move, Shares]]:
    """At most one from a game, and few with the same verb. Up to half are moves that greedy misses."""
    sorts: Counter[object] = Counter()
    for seed in count(1):
        replay = cg.play(game, seed=seed)
        for step, state in reversed(list(enumerate(replay.states))):
            view = state.view(state.to_move)
            if len(view.legal_moves) not in CHOICES or not (found := clear_best(view)):
                continue
            is_plain = found[0] == plain_move(view, 0)
            slack = seed // PATIENCE
            if (
                sorts[is_plain] < PUZZLES / 2 + slack
                and sorts[is_plain, found[0].verb] < MOST_OF_A_SORT + slack
            ):
                sorts.update([is_plain, (is_plain, found[0].verb)])
                yield cg.Replay(replay.states[0], replay.moves[:step]), *found
                break


def lesson_of(number: int, opening: cg.Replay, best: cg.Move, shares: Shares) -> Lesson:
    game, state = opening.game, opening.states[-1]
    view = state.view(state.to_move)
    first = next(step for step, earlier in enumerate(opening.states) if earlier.turn == state.turn)
    verbs = list(dict.fromkeys(move.verb for move in shares))
    question = f"{listing(verbs, 'or')}?" if verbs[1:] else f"what to {verbs[0]}?"
    wins = {move: f"{average(found).value:.0%}" for move, found in shares.items()}
    rivals = sorted((move for move in shares if move != best), key=lambda move: -sum(shares[move]))
    return Lesson(
        {
            "game": game.title,
            "id": f"puzzle-{opening.seed}-{len(opening.moves)}",
            "title": f"Puzzle {number}: {question}",
            "rules": [game.notation.verbs[best.verb].rule],
            "text": f"This is turn {state.turn} of a game between bots. {memory_of(opening)}",
            "task": "One move gives you a clearly better chance of winning than any other. Make it.",
            "start": opening.states[first].snapshot(),
            "opening": [str(move) for move in opening.moves[first:]],
            "goal": [{"move": str(best)}, {"move": list(game.notation.verbs), "is": 1}],
            "replies": ["greedy"],
            "solution": [str(best)],
            "hints": [
                f"It is not “{rivals[0]}”.",
                f"Look for the move that does this. {effect_of(view, best)}",
            ],
            "success": f"{effect_of(view, best)}{sequel_of(state, best)} When greedy bots play on, that wins "
            f"{wins[best]} of the games.\n\nThe next best move, “{rivals[0]}”, wins {wins[rivals[0]]}. "
            f"{effect_of(view, rivals[0])}",
            "mistakes": [
                {
                    "answer": [str(move)],
                    "say": f"{effect_of(view, move)} That wins {wins[move]} of the games, and the best move "
                    f"{wins[best]}.",
                }
                for move in rivals
            ],
        }
    )


def sequel_of(state: cg.State, best: cg.Move) -> str:
    """How the greedy bot would finish the turn, as far as nobody else has a say."""
    sequel, now = [], state.after(best)
    while (now.to_move, now.turn) == (state.to_move, state.turn):
        sequel.append(plain_move(now.view(now.to_move), 0))
        now = now.after(sequel[-1])
    is_eventful = len(sequel) > (now.turn != state.turn or now.is_over)
    return f" The turn can go on with {listing(f'“{move}”' for move in sequel)}." if is_eventful else ""


def memory_of(opening: cg.Replay) -> str:
    """The table shows only backs, so the text has what a player who had watched would remember."""
    known = knowledge(opening, opening.states[-1].to_move).known
    parts = [
        f"{place_title(place)} holds "
        f"{spaced(sorted((card for card, _ in seen), key=opening.game.notation.index))}."
        for place, seen in known.items()
        if seen and len(seen) <= 20
    ]
    return f"This much you have seen and remember. {' '.join(parts)}" if parts else "You know no hidden card."


def mine(game: cg.Game) -> None:
    """The widest margin comes first, as the easiest."""
    found = [puzzle for _, puzzle in zip(range(PUZZLES), mined(game), strict=False)]
    found.sort(key=lambda puzzle: -lead_of(puzzle[1], puzzle[2]).value)
    folder = puzzle_folder(type(game))
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.toml"):
        old.unlink()
    for number, puzzle in enumerate(found, 1):
        lesson_of(number, *puzzle).save(folder / f"{number:02}-{puzzle[1].verb}.toml")


def verify(game: cg.Game) -> None:
    for lesson in puzzles(game):
        view, best = lesson.start.view(lesson.seat), game.move(lesson.solution[0])
        lead = lead_of(best, finished(fresh_shares(view, view.legal_moves, 1000, seed=99)))
        verdict = "holds" if lead.exceeds(3) else "DOES NOT HOLD"
        print(f"{game.title:11} {lesson.title:45} {best!s:28} +{lead.value:.1%} ± {lead.error:.1%} {verdict}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--verify", action="store_true", help="mine nothing")
    parser.add_argument("--game", choices=[game.title for game in GAMES])
    arguments = parser.parse_args()
    for game in GAMES:
        if arguments.game in (None, game.title):
            if not arguments.verify:
                mine(game)
            verify(game)
