"""The sequence of legal moves that states and views hand out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, overload

from cardgames.core.errors import CardGameError
from cardgames.core.moves import Move
from cardgames.core.words import counted
from cardgames.drawing.svg import escape

_SHOWN = 12


class LegalMoves(Sequence[Move]):
    """Legal moves in a fixed order. `in` accepts any spelling of a move, and never lists them all."""

    __slots__ = ("_moves", "_read", "_view")

    def __init__(self, moves: Sequence[Move], read: Callable[[object], Move], view: object) -> None:
        """`read` turns text into a move, and raises if that is not legal in the `view`."""
        self._moves = moves
        self._read = read
        self._view = view

    def __reduce__(self) -> tuple[Any, ...]:
        # Lazy lists hold compiled windows, which do not pickle.
        return getattr, (self._view, "legal_moves")

    def __len__(self) -> int:
        return len(self._moves)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self._moves[position] for position in range(len(self))[index]]
        return self._moves[index]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    def __contains__(self, move: object) -> bool:
        try:
            self._read(move)
        except CardGameError:
            return False
        return True

    def count(self, value: object) -> int:
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        position = self._moves.index(self._read(value))
        if position not in range(len(self))[start:stop]:
            raise ValueError(f"{value} is not in that part of the legal moves")
        return position

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LegalMoves | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(
            mine == theirs for mine, theirs in zip(self, other, strict=True)
        )

    def _first_few(self) -> list[str]:
        return [*map(str, islice(self, _SHOWN)), *(["…"] if len(self) > _SHOWN else [])]

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'legal move')}{': ' if self else ''}{', '.join(self._first_few())}>"

    def _repr_html_(self) -> str:
        moves = " · ".join(f"<code>{escape(move)}</code>" for move in self._first_few())
        return f"<p>{counted(len(self), 'legal move')}{': ' if self else ''}{moves}</p>"
