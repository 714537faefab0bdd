"""Bandits' learned evaluator. It judges a move before the draws and the answer, so that they add no noise."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from cardgames.bandits.rules.board import ACTING, Window
from cardgames.bandits.rules.cards import move_of, play_of
from cardgames.bandits.rules.engine import Engine
from cardgames.bandits.rules.memory import PILE
from cardgames.bandits.strategy.features import LAYOUT, STAGES, describe
from cardgames.bandits.strategy.policies import greedy, sensible
from cardgames.core.chance import Chance, Rng
from cardgames.core.moves import Move
from cardgames.core.notation import Notation
from cardgames.core.referee import Referee
from cardgames.core.search.evaluator import Evaluator, Fit
from cardgames.core.search.network import Features, Outlook
from cardgames.core.seats import NOBODY

_LAST_CARDS = 8
_LAST_TURN = 2

# For each size of table, a power of the odds and a factor, from `benchmarks.coach_calibration`.
_CURVES = {2: (1.05, 1.08), 3: (1.02, 1.0), 4: (1.07, 1.04), 5: (1.06, 1.05), 6: (1.06, 1.06)}


class BanditsEvaluator(Evaluator[Engine, Window]):
    flag_count = LAYOUT.size
    stage_count = STAGES
    judges_moves = True

    def __init__(self, referee: Referee[Engine, Window], notation: Notation) -> None:
        super().__init__(referee, Path(__file__).with_name("standard.weights"))
        self._notation = notation

    def fit(self, window: Window, is_solved: bool) -> Fit:
        """The error grows as the pile runs out, and as the leader nears the target."""
        board = window.board
        usual_error = 0.017 + 0.3 / (board.sizes[PILE] + 10)
        error = usual_error * (1 + 2 * min(1, max(board.banked) / board.target))
        return Fit(usual_error, error, 0.33, *_CURVES[board.players])

    def features(self, window: Window) -> Features:
        return describe(window, None)

    def evaluate_move(self, engine: Engine, move: Move, chance: Chance) -> Outlook:
        return self.network.judge(self.features_after(engine.window(engine.to_move()), move))

    def features_after(self, window: Window, move: Move) -> Features:
        return describe(window, play_of(self._notation, move))

    def greedy_rollouts(self, window: Window) -> tuple[int, float]:
        """Near the end of a round, who gets one more turn matters more than the network can tell."""
        left = window.board.sizes[PILE]
        if left > _LAST_CARDS:
            return 0, 0.0
        return 400, 0.5 if left > _LAST_TURN else 0.8

    def played_out(self, sample: Engine, move: Move, chance: Chance) -> Outlook:
        """Only to the end of the round: the next deal would add nothing but noise."""
        engine, rng = sample.copy(), Rng(chance.key, 1)
        engine.apply(play_of(self._notation, move), chance, None)
        while (mover := engine.to_move()) != NOBODY and engine.board.round == sample.board.round:
            engine.apply(greedy(engine.window(mover), rng), chance, None)
        return self.outlook(engine, sample.to_move())

    def candidates(self, window: Window) -> Sequence[Move]:
        return list(dict.fromkeys(move_of(self._notation, play) for play in sensible(window)))

    def is_between_turns(self, window: Window) -> bool:
        return window.board.phase == ACTING
