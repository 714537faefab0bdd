"""Legal moves that are too many to list."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload

from cardgames.core.moves import Move


class NumberedMoves(Sequence[Move]):
    """`count` moves, each made only when it is asked for. `move_at` and `number_of` undo each other."""

    def __init__(self, count: int, move_at: Callable[[int], Move], number_of: Callable[[Move], int]) -> None:
        self._numbers = range(count)
        self._move_at = move_at
        self._number_of = number_of

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return list(map(self._move_at, self._numbers[index]))
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no legal move number {index}: there are {len(self)}")
        return self._move_at(self._numbers[index])

    def index(self, value: Move, start: int = 0, stop: int | None = None) -> int:
        number = self._number_of(value)
        if number not in self._numbers[start:stop] or self._move_at(number) != value:
            raise ValueError(f"{value} is not among these moves")
        return number
