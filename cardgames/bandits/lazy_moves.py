"""The legal moves as a sequence that makes each one only when it is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from cardgames.bandits.board import Window
from cardgames.bandits.cards import move_of, play_of
from cardgames.bandits.moves import Choices
from cardgames.core.moves import Move
from cardgames.core.notation import Notation


class LazyMoves(Sequence[Move]):
    def __init__(self, window: Window, notation: Notation) -> None:
        self._choices = Choices(window)
        self._notation = notation

    def __len__(self) -> int:
        return self._choices.size

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no legal move number {index}: there are {len(self)}")
        return move_of(self._notation, self._choices.at(range(len(self))[index]))

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """The position of a move that is known to be legal. `LegalMoves` sees to that, and to the bounds."""
        return self._choices.index(play_of(self._notation, value))
