"""A small neural network that judges a position, in whole numbers, so that every mode agrees to the bit.

It has one hidden layer. A row of weights is packed into one long integer, with 32 bits for each unit, so
that a single addition of Python's adds up a whole row. That needs no numpy, and is quick in plain Python too.
"""

from __future__ import annotations

import math
import struct
from typing import Final, final

from mypy_extensions import i64

CERTAIN: Final = 1_000_000  # a chance of 1
POINT: Final = 1000  # a lead of one point of the score
UNIT: Final = 64  # an amount of 1
WEIGHT: Final = 2048  # a weight of 1
LEAD_SCALE: Final = 10  # the points that an output of 1 stands for
OUTPUTS: Final = 2

HEADER: Final = struct.Struct("<4H")  # how many flags, amounts, stages and hidden units there are
_LANE_BITS: Final = 32
_LANE_ZERO: Final = 1 << (_LANE_BITS - 1)
_SURE: Final = 20.0  # log-odds


@final
class Features:
    """What a network is told of a position: the `flags` that are set, and `amounts` in a fixed order.

    `stage` says how far on the game is, and with that how much a point of the lead is worth.
    """

    def __init__(self) -> None:
        self.flags: list[int] = []
        self.amounts: list[int] = []
        self.stage: i64 = 0

    def flag(self, number: i64) -> None:
        self.flags.append(number)

    def amount(self, amount: i64, per: i64) -> None:
        self.amounts.append(amount * UNIT // per)


@final
class Layout:
    """Hands out the numbers of flags, a block at a time. Any change to a layout calls for new weights."""

    def __init__(self) -> None:
        self.size: i64 = 0

    def block(self, size: i64) -> i64:
        self.size += size
        return self.size - size


@final
class Outlook:
    """A seat's chance to `win`, in parts of CERTAIN, and its final `lead`, in parts of a POINT."""

    def __init__(self, win: i64, lead: i64) -> None:
        self.win: i64 = win
        self.lead: i64 = lead

    def merit(self) -> i64:
        """What moves are ranked by. A point counts as a thousandth of a win, so it decides settled games."""
        return self.win + self.lead

    def mixed(self, other: Outlook, chance: i64) -> Outlook:
        """This outlook, if the other comes about instead with a chance in parts of CERTAIN."""
        return Outlook(
            self.win + (other.win - self.win) * chance // CERTAIN,
            self.lead + (other.lead - self.lead) * chance // CERTAIN,
        )


@final
class Network:
    """After the header come 16-bit weights: the rows of the flags and amounts, the outputs, and the stages.

    A row has a weight for each hidden unit, and then one that goes straight to each output. The first output
    is the final lead. The second, with the lead times the stage's weight, is the log-odds of a win.
    """

    def __init__(self, data: bytes) -> None:
        flags, amounts, stages, hidden = HEADER.unpack_from(data)
        width = hidden + OUTPUTS
        count = (flags + amounts) * width + OUTPUTS * hidden + stages
        weights = list(struct.unpack(f"<{count}h", data[HEADER.size :]))
        self._lanes = struct.Struct(f"<{width}i")
        self._zero: int = int.from_bytes(struct.pack(f"<{width}I", *[_LANE_ZERO] * width), "little")
        rows = [self._packed(weights[row * width : (row + 1) * width]) for row in range(flags + amounts)]
        self.flag_count: i64 = flags
        self._flag_rows = [row * UNIT for row in rows[:flags]]
        self._amount_rows = rows[flags:]
        rest = weights[(flags + amounts) * width :]
        self._to_lead = rest[:hidden]
        self._to_odds = rest[hidden : OUTPUTS * hidden]
        self._steepness = rest[OUTPUTS * hidden :]

    def _packed(self, row: list[int]) -> int:
        return (int.from_bytes(self._lanes.pack(*row), "little") ^ self._zero) - self._zero

    def judge(self, features: Features) -> Outlook:
        # Adding `_zero` keeps a negative lane from borrowing from its neighbour, and XOR restores its sign.
        total = self._zero
        rows = self._flag_rows
        for flag in features.flags:
            total += rows[flag]
        rows = self._amount_rows
        for index, amount in enumerate(features.amounts):
            if amount:
                total += rows[index] * amount
        lanes = self._lanes.unpack((total ^ self._zero).to_bytes(self._lanes.size, "little"))
        lead: i64 = lanes[-2] * WEIGHT
        odds: i64 = lanes[-1] * WEIGHT
        to_lead, to_odds = self._to_lead, self._to_odds
        for unit in range(i64(len(to_lead))):
            active: i64 = lanes[unit]
            if active > 0:
                lead += active * i64(to_lead[unit])
                odds += active * i64(to_odds[unit])
        one: i64 = UNIT * WEIGHT * WEIGHT
        odds += lead * i64(self._steepness[features.stage]) // WEIGHT
        log_odds = max(-_SURE, min(_SURE, float(odds) / float(one)))
        return Outlook(int(CERTAIN / (1.0 + math.exp(-log_odds))), lead * LEAD_SCALE * POINT // one)
