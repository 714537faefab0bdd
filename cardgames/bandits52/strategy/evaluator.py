"""The learned evaluator of Bandits 52. The two ways to win want opposite things, so each has its network."""

from __future__ import annotations

from pathlib import Path

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import size
from cardgames.bandits52.rules.board import PLAIN, SPEED, Board, Window
from cardgames.bandits52.rules.cards import code_of
from cardgames.bandits52.rules.engine import Engine
from cardgames.bandits52.strategy import rollouts
from cardgames.bandits52.strategy.features import LAYOUT, STAGES, describe
from cardgames.bandits52.strategy.solver import Solver
from cardgames.core.bots import Thinking
from cardgames.core.chance import Chance, Rng
from cardgames.core.moves import Move
from cardgames.core.search.evaluator import Evaluator, Fit
from cardgames.core.search.network import CERTAIN, Features, Outlook

_FEWEST_ROLLOUTS = 500
_MOVES_PLAYED_OUT = 30_000  # in all the rollouts of one decision
_ENDGAME_FOR_TWO = 8  # cards in the smaller hand
_ENDGAME_MOVES = 8  # until the smallest hand could be out
_ENDGAME_SAMPLES = 24
_BUDGET_FOR_TWO = 5000  # positions, for one move
_BUDGET = 800  # positions, for one move in one sample

# Two players know every card, so greedy rollouts find many wins that a rival would not allow.
_GREEDY_CURVE_FOR_TWO = (1.06, 0.47)


def weights_for(most_wins: bool) -> Path:
    return Path(__file__).with_name("most.weights" if most_wins else "first_out.weights")


def _has_varied_rollouts(board: Board) -> bool:
    return board.most_wins and board.variation == PLAIN and not board.must_pick_up


class Bandits52Evaluator(Evaluator[Engine, Window]):
    flag_count = LAYOUT.size
    stage_count = STAGES
    quick_samples = 4

    def fit(self, window: Window, is_solved: bool) -> Fit:
        """Who wins often hangs on a rival with no chance of its own. Only two players can be sure."""
        players = window.board.players
        if is_solved:
            return Fit(0.0, 0.0, 0.0) if players == 2 else Fit(0.055, 0.06, 0.5, is_rough=True)
        is_greedy = self.greedy_rollouts(window)[0] and not _has_varied_rollouts(window.board)
        curve = _GREEDY_CURVE_FOR_TWO if players == 2 and is_greedy else (1.0, 1.0)
        return Fit(0.055, 0.06, 1.3, *curve, is_rough=True)

    def chance(self, engine: Engine, seat: int) -> float:
        """Two players know every card, so their endgame is solved. The network alone needs no curve."""
        window = engine.window(engine.to_move())
        if window.board.players == 2 and self.endgame_samples(window):
            engine = Solver(_BUDGET_FOR_TWO * moves.move_count(window)).end_of(engine) or engine
        return self.outlook(engine, seat).win / CERTAIN

    def features(self, window: Window) -> Features:
        return describe(window)

    def evaluate_move(self, engine: Engine, move: Move, chance: Chance) -> Outlook:
        after = engine.copy()
        self.referee.apply(after, move, chance, None)
        return self.outlook(after, engine.to_move())

    def greedy_rollouts(self, window: Window) -> tuple[int, float]:
        """Games are short and turn on forced plays, which rollouts see and a network only guesses at."""
        board = window.board
        may_run_long = board.must_pick_up or (board.variation == SPEED and board.most_wins)
        if may_run_long:
            return 0, 0.0
        # Rollouts get shorter as the hands shrink, so more of them fit into the same time.
        count = max(_FEWEST_ROLLOUTS, _MOVES_PLAYED_OUT // (min(board.hand_sizes) * board.players + 10))
        # Varied rollouts are quicker, and noisier.
        return 2 * count if _has_varied_rollouts(board) else count, 0.5

    def played_out(self, sample: Engine, move: Move, chance: Chance) -> Outlook:
        if _has_varied_rollouts(sample.board):
            return rollouts.played_out(sample, code_of(move), chance)
        return super().played_out(sample, move, chance)

    def quick_move(self, window: Window, rng: Rng) -> Move:
        """The network is not told who did not follow, so there is no need to count the deals that fit."""
        unlimited = window.copy()
        unlimited.board.limits = []
        return super().quick_move(unlimited, rng)

    def endgame_samples(self, window: Window) -> int:
        board = window.board
        if board.variation != PLAIN or board.must_pick_up:
            return 0
        if board.players == 2:
            return int(min(board.hand_sizes) <= _ENDGAME_FOR_TWO)
        return _ENDGAME_SAMPLES if min(board.hand_sizes) * board.players <= _ENDGAME_MOVES else 0

    def solving(self, sample: Engine, move: Move, chance: Chance) -> Thinking[Outlook | None]:
        yield
        budget = _BUDGET_FOR_TWO if sample.board.players == 2 else _BUDGET
        end = Solver(budget).end_after(sample, code_of(move))
        return end and self.outlook(end, sample.to_move())

    def samples(self, window: Window) -> int:
        """Unseen cards decide a showdown, and may break the tie when a hand goes out."""
        return 48 if moves.challengers(window) or size(window.hand) == 1 else 1
