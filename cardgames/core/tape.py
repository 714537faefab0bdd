"""A compact record of a game, written by the fast loops that play without states or events."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

MOST_SEATS: Final = 8


@final
class Tape:
    """`words` holds each move as a heading followed by its cards, the prize first.

    Words below `kinds`, the number of kinds of card, are cards. For each finished turn, `steps` has
    the number of moves made so far and `scores` has every seat's score.
    """

    def __init__(self, kinds: i64) -> None:
        self.kinds: i64 = kinds
        self.moves: i64 = 0
        self.words: list[int] = []
        self.steps: list[int] = []
        self.scores: list[int] = []

    def move(self, verb: i64, target: i64) -> None:
        """Begin a move. `verb` is its index among the notation's verbs; `target` is 0 if there is none."""
        self.words.append(self.kinds + verb * MOST_SEATS + target)
        self.moves += 1

    def card(self, card: i64) -> None:
        self.words.append(card)

    def close_turn(self, scores: list[int]) -> None:
        """Call this after each move that changes the turn's number or ends the game."""
        self.steps.append(self.moves)
        self.scores.extend(scores)
