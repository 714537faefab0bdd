"""One recorded game of each kind, told line by line.

The moves come from the permanent saved games, so a better bot changes nothing here. After a deliberate
change of wording, `python -m tests.conformance.recordings` writes the playthroughs again.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path

import cardgames as cg
from cardgames.core.events import narrate

FIXTURES = Path(__file__).parent.parent / "fixtures"
RECORDINGS = ("robin_hood", "bandits", "bandits52")
_STEPS_BETWEEN_TABLES = 40


@cache
def recorded_game(name):
    return cg.load(FIXTURES / "format1" / f"game_{name}.toml")


def playthrough_path(name):
    return FIXTURES / "playthroughs" / f"{name}.txt"


def playthrough(name):
    """Dealt from the seed and not from the file's cards, so that the deal and the shuffles are pinned too."""
    saved = recorded_game(name)
    replay = cg.Replay(saved.game.deal(seed=saved.seed), saved.moves)
    yield f"{replay.game!r}, seed {replay.seed}"
    yield from str(replay.states[0]).splitlines()
    for step, (before, after) in enumerate(pairwise(replay.states), 1):
        move, moves = replay.moves[step - 1], before.legal_moves
        yield f"{step}. {before.to_move}: {move} (choice {moves.index(move) + 1} of {len(moves)})"
        told, overheard = (narrate(event.seen_from(seat) for event in after.events) for seat in ("all", None))
        yield f"    {told} [{' '.join(dict.fromkeys(event.rule.id for event in after.events))}]"
        if overheard != told:
            yield f"    spectator: {overheard}"
        if after.scores != before.scores:
            yield f"    scores: {list(after.scores.values())}"
        if step % _STEPS_BETWEEN_TABLES == 0 or after.is_over:
            yield from str(after).splitlines()
            yield f"Hands as P1 knows them: {after.view('P1').snapshot()['hands']}"


if __name__ == "__main__":
    for name in RECORDINGS:
        playthrough_path(name).write_text("\n".join(playthrough(name)) + "\n", encoding="utf-8")
