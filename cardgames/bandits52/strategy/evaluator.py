"""The learned evaluator of Bandits 52. The two ways to win want opposite things, so each has its network."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import size
from cardgames.bandits52.rules.board import Window
from cardgames.bandits52.rules.engine import Engine
from cardgames.bandits52.strategy.features import LAYOUT, STAGES, describe
from cardgames.core.chance import Chance
from cardgames.core.moves import Move
from cardgames.core.referee import Referee
from cardgames.core.search.evaluator import Evaluator
from cardgames.core.search.network import Features, Outlook


class Bandits52Evaluator(Evaluator[Engine, Window]):
    flag_count = LAYOUT.size
    stage_count = STAGES
    doubt = 0.015
    quick_worlds = 4

    def __init__(self, referee: Referee[Engine, Window], most_wins: bool) -> None:
        super().__init__(referee, Path(__file__).with_name(f"{'most' if most_wins else 'first_out'}.weights"))
        self._sign = 1 if most_wins else -1

    def features(self, window: Window) -> Features:
        return describe(window)

    def foresee(self, engine: Engine, move: Move, chance: Chance) -> Outlook:
        after = engine.copy()
        self.referee.apply(after, move, chance, None)
        return self.outlook(after, engine.to_move())

    def worlds(self, window: Window) -> int:
        """Unseen cards decide a showdown, and may break the tie when a hand goes out."""
        return 48 if moves.challengers(window) or size(window.hand) == 1 else 1

    def lead(self, scores: Sequence[int], seat: int) -> int:
        return super().lead([self._sign * score for score in scores], seat)
