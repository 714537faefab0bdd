"""Accuracy, and what it means: how the bots of the ladder would score in the very same positions."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

from cardgames.coach.evaluation import Evaluation
from cardgames.coach.grading import Decision
from cardgames.core.bots import Thinking
from cardgames.core.game import Game
from cardgames.core.search.levels import Level
from cardgames.core.search.rollout_search import plain_move

FEWEST_DECISIONS = 8


def accuracy_of(decisions: Sequence[Decision], lost: float) -> float:
    """1 for losing nothing in these decisions, and 0 for losing as much as the worst candidates would."""
    at_stake = sum(one.advice[0].win - one.advice[-1].win for one in decisions)
    return max(0.0, 1 - lost / at_stake) if at_stake else float(not lost)


def ladder_losses(evaluation: Evaluation, step: int) -> Thinking[dict[str, float]]:
    """What each bot of the ladder would give away in one decision."""
    view, losses = evaluation.view, {}
    greedy = yield from evaluation.loss_of(plain_move(view, evaluation.effort.seed))
    for name in view.game.ladder:
        if isinstance(bot := view.game.bots[name], Level):
            losses[name] = bot.greedy_share * greedy
        elif name == "greedy":
            losses[name] = greedy
        else:
            losses[name] = yield from evaluation.loss_of(view.game.move(bot(view, random.Random(step))))
    return losses


def level_text(game: Game, accuracy: float, levels: Mapping[str, float]) -> str:
    """
    >>> import cardgames as cg
    >>> level_text(cg.Bandits(), 0.55, {"beginner": 0.31, "greedy": 0.52, "steady": 0.76, "expert": 1.0})
    'In the same positions the Prospectors would score 52%, and the Rustlers 76%.'
    """
    title, names = game.presenter.level_title, [name for name in game.ladder if name in levels]
    # In one game a level may outscore a stronger one by luck. Such a level is no yardstick.
    in_order = [
        name for at, name in enumerate(names) if levels[name] == min(map(levels.__getitem__, names[at:]))
    ]
    below = [name for name in in_order if round(levels[name], 2) <= round(accuracy, 2)]
    lower, higher = next(reversed(below), None), next(iter(in_order[len(below) :]), None)
    if not higher:
        return "No bot would do better in the same positions."
    if not lower:
        even = "even " if higher == names[0] else ""
        return f"In the same positions {even}the {title(higher)} would score {levels[higher]:.0%}."
    return (
        f"In the same positions the {title(lower)} would score {levels[lower]:.0%}, "
        f"and the {title(higher)} {levels[higher]:.0%}."
    )
