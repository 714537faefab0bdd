"""A compact record of a game, written by the fast loops that play without states or events."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

MOST_SEATS: Final = 8

ESCAPE: Final = 255


@final
class Reel:
    """Numbers, a byte each, since appending each to a list would take a third of a game's time.

    The first `count` bytes of `data` are in use. ESCAPE stands for the next of the numbers that are `large`.
    """

    def __init__(self) -> None:
        self.count: i64 = 0
        self.large: list[int] = []
        self._room: i64 = 1024
        self.data = bytearray(self._room)

    def add(self, number: i64) -> None:
        if number < 0 or number >= ESCAPE or self.count == self._room:
            number = self._prepare(number)
        self.data[self.count] = number
        self.count += 1

    def _prepare(self, number: i64) -> i64:
        """The rare cases, kept apart so that `add` is small enough to be inlined."""
        if self.count == self._room:
            self.data = self.data * 4
            self._room *= 4
        if 0 <= number < ESCAPE:
            return number
        self.large.append(number)
        return ESCAPE

    def numbers(self) -> list[int]:
        large = iter(self.large)
        return [next(large) if number == ESCAPE else number for number in self.data[: int(self.count)]]


@final
class Tape:
    """`words` holds each move as a heading followed by its cards, the prize first.

    Words below `kinds`, the number of kinds of card, are cards. For each finished turn, `steps` has
    the number of moves made so far and `scores` has every seat's score.
    """

    def __init__(self, kinds: i64) -> None:
        self.kinds: i64 = kinds
        self.moves: i64 = 0
        self.word_reel = Reel()
        self.stride_reel = Reel()  # the moves of each turn
        self.score_reel = Reel()
        self._stride: i64 = 0

    @property
    def words(self) -> list[int]:
        return self.word_reel.numbers()

    @property
    def steps(self) -> list[int]:
        steps = self.stride_reel.numbers()
        for index in range(1, len(steps)):
            steps[index] += steps[index - 1]
        return steps

    @property
    def scores(self) -> list[int]:
        return self.score_reel.numbers()

    def move(self, verb: i64, target: i64) -> None:
        """Begin a move. `verb` is its index among the notation's verbs; `target` is 0 if there is none."""
        self.word_reel.add(self.kinds + verb * MOST_SEATS + target)
        self.moves += 1
        self._stride += 1

    def card(self, card: i64) -> None:
        self.word_reel.add(card)

    def close_turn(self, scores: list[int]) -> None:
        """Call this after each move that changes the turn's number or ends the game."""
        for score in scores:
            self.score_reel.add(score)
        self.close_scored_turn()

    def close_scored_turn(self) -> None:
        """The same, for a loop that has added the scores to their reel itself."""
        self.stride_reel.add(self._stride)
        self._stride = 0
