"""Bandits' learned evaluator. Draws and defences are unseen, so it tries each move in several worlds."""

from __future__ import annotations

from pathlib import Path

from cardgames.bandits.rules.board import ACTING, ANSWERING, Window
from cardgames.bandits.rules.engine import Engine
from cardgames.bandits.strategy.features import LAYOUT, STAGES, describe
from cardgames.bandits.strategy.policies import answer
from cardgames.core.chance import Chance
from cardgames.core.moves import Move
from cardgames.core.search.evaluator import Evaluator
from cardgames.core.search.network import Features, Outlook

WEIGHTS = Path(__file__).with_name("standard.weights")


class BanditsEvaluator(Evaluator[Engine, Window]):
    flag_count = LAYOUT.size
    stage_count = STAGES
    doubt = 0.015
    quick_worlds = 6

    def features(self, window: Window) -> Features:
        return describe(window)

    def foresee(self, engine: Engine, move: Move, chance: Chance) -> Outlook:
        seat, after = engine.to_move(), engine.copy()
        self.referee.apply(after, move, chance, None)
        while after.board.phase == ANSWERING:
            after.apply(answer(after.window(after.to_move())), chance, None)
        return self.outlook(after, seat)

    def worlds(self, window: Window) -> int:
        return 64

    def is_between_turns(self, window: Window) -> bool:
        return window.board.phase == ACTING
