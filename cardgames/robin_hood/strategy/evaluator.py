"""Robin Hood's learned evaluator. It judges the close of a turn, so that no new card adds noise."""

from __future__ import annotations

from pathlib import Path

from cardgames.core.bots import Thinking
from cardgames.core.chance import Chance
from cardgames.core.moves import Move
from cardgames.core.search.evaluator import Evaluator, Fit
from cardgames.core.search.network import CERTAIN, Features, Outlook
from cardgames.robin_hood.rules.board import TAKING, Window
from cardgames.robin_hood.rules.cards import NOTATION, code_of
from cardgames.robin_hood.rules.engine import Engine
from cardgames.robin_hood.rules.sampling import unseen
from cardgames.robin_hood.strategy.features import LAYOUT, STAGES, cards_left, describe
from cardgames.robin_hood.strategy.lookahead import Lookahead

WEIGHTS = Path(__file__).with_name("standard.weights")

_LAST_CARDS = 10
_ENDGAME = 4  # cards left
_ENDGAME_SAMPLES = 12
_CARDS_PLAYED_OUT = 1200  # in all the rollouts of one decision

# For each size of table, a power of the odds and a factor, from `benchmarks.coach_calibration`.
_CURVES = {3: (0.92, 0.91), 4: (1.0, 1.0), 5: (1.0, 1.0), 6: (0.96, 0.9)}
_LAST_CURVE = (0.85, 0.79)


def _network_share(left: int) -> int:
    """Of an endgame's verdict. The more turns are to come, the likelier an upset in a close game."""
    return (left - 1) * (CERTAIN // 12) if 0 < left <= _ENDGAME else 0


class RobinHoodEvaluator(Evaluator[Engine, Window]):
    flag_count = LAYOUT.size
    stage_count = STAGES

    def fit(self, window: Window, is_solved: bool) -> Fit:
        """The error grows as the cards run out, since a point then moves the chance further."""
        left = int(cards_left(window.board))
        if not left:
            return Fit(0.015, 0.015, 0.0)
        if is_solved:
            return Fit(0.01 + 0.24 * _network_share(left) / CERTAIN, 0.1, 0.5)
        curve = _LAST_CURVE if left <= _LAST_CARDS else _CURVES[len(window.board.hideouts)]
        usual_error = 0.007 + 1.25 / (left + 10)
        return Fit(usual_error, usual_error + 1100 / (left + 12) ** 3, 0.12 + 6.5 / (left + 2), *curve)

    def features(self, window: Window) -> Features:
        return describe(window.board, window.seat, window.hand)

    def evaluate_move(self, engine: Engine, move: Move, chance: Chance) -> Outlook:
        return Lookahead(self.network, engine.to_move()).line(engine, code_of(move)).outlook

    def greedy_rollouts(self, window: Window) -> tuple[int, float]:
        """In the last turns the very cards matter."""
        left = int(cards_left(window.board))
        return (_CARDS_PLAYED_OUT // left, 0.5) if _ENDGAME < left <= _LAST_CARDS else (0, 0.0)

    def endgame_samples(self, window: Window) -> int:
        """After the last take, the lookahead reaches the end by itself."""
        if not 0 < cards_left(window.board) <= _ENDGAME:
            return 0
        return _ENDGAME_SAMPLES if unseen(window) or window.board.deck_size > 1 else 1

    def solving(self, sample: Engine, move: Move, chance: Chance) -> Thinking[Outlook | None]:
        """Rivals may choose another line. A win that greedy bots do not repeat fails one time in three."""
        result, left = (yield from super().solving(sample, move, chance.copy())), cards_left(sample.board)
        if result is None or left > _ENDGAME:
            return result
        if result.win:
            repeated = min(result.win, self.played_out(sample, move, chance.copy()).win)
            result = result.mixed(Outlook(repeated, result.lead), CERTAIN // 3)
        guess = Outlook(self.evaluate_move(sample, move, chance).win, result.lead)
        return result.mixed(guess, _network_share(left))

    def is_between_turns(self, window: Window) -> bool:
        return window.board.phase == TAKING

    def features_before(self, engine: Engine, move: Move, seat: int) -> Features | None:
        if move.verb not in ("end", "discard"):
            return None
        hand = engine.hands[seat].copy()
        if move.cards and seat == engine.board.active:
            hand.remove(NOTATION.index(move.cards[0]))
        return describe(engine.board, seat, hand)
