"""How the coach writes its numbers and tables."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.core.bots import strongest_quick_bot
from cardgames.core.game import Game
from cardgames.core.seats import Seat
from cardgames.support.markup import escape, tag
from cardgames.support.text import Message

_LEFT = "text-align:left;vertical-align:top"


def points_text(value: float, error: float, sign: str = "") -> str:
    """A part of the winning chance in percentage points. Decimals appear once the error is that small.

    >>> points_text(0.123, 0.02), points_text(-0.0123, 0.004, "+")
    ('12 ± 2', '−1.2 ± 0.4')
    """
    return "{} ± {}".format(*_figures(value, error, sign))


def _figures(value: float, error: float, sign: str = "") -> tuple[str, str]:
    digits = 1 if error < 0.0095 else 0
    return f"{100 * value:{sign}z.{digits}f}".replace("-", "−"), f"{100 * error:.{digits}f}"


def chance_text(chance: float, error: float) -> str:
    """
    >>> chance_text(0.4567, 0.025)
    '46% ± 2'
    """
    return "{}% ± {}".format(*_figures(chance, error))


def assumption(game: Game, seat: str) -> str:
    return Message(
        "The percentages assume that the cards {seat} has not seen lie at random, and that "
        "from then on every player, {seat} too, plays like the {bot} bot. ± is one standard error.",
        seat=Seat(seat),
        bot=strongest_quick_bot(game),
    )


def text_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def html_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Only the last column wraps."""

    def line(name: str, cells: Sequence[str]) -> str:
        short = [tag(name, escape(cell) or " ", style=f"{_LEFT};white-space:nowrap") for cell in cells[:-1]]
        return tag("tr", "".join(short) + tag(name, escape(cells[-1]) or " ", style=_LEFT))

    body = tag("tbody", "".join(line("td", row) for row in rows))
    return tag("table", tag("thead", line("th", headings)) + body, style="table-layout:auto;margin-left:0")
