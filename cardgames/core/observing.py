"""A seat's window for reinforcement learning: small numbers, and moves that are chosen in steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

LARGEST = 255


class Observation(NamedTuple):
    """`piles` are counted by kind of card, and `numbers` follow. Seats go clockwise from the observer's."""

    piles: list[list[int]]
    numbers: list[int]


class Selections(NamedTuple):
    """Moves of one verb: `least` to `most` cards of the `pool` in order, and then any of the `extras`."""

    verb: str
    target: int | None
    pool: Sequence[int]
    least: int
    most: int
    extras: Sequence[int] = ()


def from_seat(seat: int, players: int) -> list[int]:
    return [*range(seat, players), *range(seat)]
