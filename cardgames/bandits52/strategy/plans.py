"""What a move does at once, and what greedy replies make of it in the next two rounds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from cardgames.bandits52.rules import moves
from cardgames.bandits52.rules.bag import lowest, size
from cardgames.bandits52.rules.board import Board, Window, skips
from cardgames.bandits52.rules.engine import Engine
from cardgames.bandits52.strategy.policies import greedy
from cardgames.core.chance import Chance, Rng
from cardgames.core.seats import NOBODY

_ROUNDS = 2


class MoveForecast:
    """The move makes `victim` draw `drawn` cards, and leaves the seat `held` cards on average.

    `fed` has the cards that each seat draws from the replies, on average, and `feeders` who brings them
    with which move.
    In the shares `won` and `lost` of the samples the game ends by the seat's next move, most often as
    `goes_out` plays a last card. `ends` counts those samples by whether the seat wins, and the hands' sizes.
    """

    def __init__(self, window: Window, samples: Sequence[Engine], move: int) -> None:
        seat, start = window.seat, window.board
        self.cards = moves.cards_of(move)
        self.hand = window.hand & ~self.cards
        afters = [sample.copy() for sample in samples]
        for key, after in enumerate(afters):
            after.apply(move, Chance(key), None)
        board = afters[0].board
        acts = moves.verb_of(move) == moves.PLAY and size(self.cards) == 1 and bool(self.hand)
        self.penalty = int(board.penalty_of(lowest(self.cards))) if acts else 0
        self.victim = board.active
        self.drawn = board.hand_sizes[self.victim] - start.hand_sizes[self.victim] if self.penalty else 0
        self.skipped = board.after(seat) if acts and skips(lowest(self.cards)) else None
        self.before = board.before(seat)
        sizes = [after.board.hand_sizes[seat] for after in afters]
        self.held, self.is_held_sure = fmean(sizes), len(set(sizes)) == 1
        self.fed = [0.0] * start.players
        self.feeders = [Counter[tuple[int, int]]() for _ in self.fed]
        ends = [
            end for key, after in enumerate(afters) if (end := self._replies(after, seat, key, len(afters)))
        ]
        self.won = sum(seat in end.winners for end in ends) / len(samples)
        self.lost = (len(ends) - sum(seat in end.winners for end in ends)) / len(samples)
        closers = Counter(end.hand_sizes.index(min(end.hand_sizes)) for end in ends)
        self.ends = Counter((seat in end.winners, tuple(end.hand_sizes)) for end in ends)
        self.goes_out = closers.most_common(1)[0][0] if ends else NOBODY

    def _replies(self, engine: Engine, seat: int, key: int, samples: int) -> Board | None:
        """Play on in place. It returns the board if the game ends before the seat has another choice."""
        board, chance, rng = engine.board, Chance(key, 1), Rng(key)
        has_chosen = False
        for _ in range(_ROUNDS * board.players):
            if (mover := board.active) == NOBODY:
                break
            has_chosen = has_chosen or (mover == seat and board.hand_sizes[seat] > 1)
            before = board.hand_sizes.copy()
            engine.apply(reply := greedy(engine.window(mover), rng), chance, None)
            for other, held in enumerate(board.hand_sizes):
                self.fed[other] += max(0, held - before[other]) / samples
                self.feeders[other][mover, reply] += max(0, held - before[other])
        return board if board.winners and not has_chosen else None
