"""The winning chance over a game. It has the steps where the score timeline has them."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.coach.grading import Decision
from cardgames.core.seats import SEATS
from cardgames.drawing.palette import GRID, SEAT_COLOURS
from cardgames.drawing.svg import Picture, text
from cardgames.drawing.timeline import LEFT, RIGHT_MARGIN
from cardgames.support.markup import escape, number, tag
from cardgames.support.text import counted

_TOP = 26
_BOTTOM = 176
_FONT_SIZE = 15
_ALARM = "#e5413b"
_SIGNS = {"mistake": "?", "blunder": "??"}


def draw_chances(
    seat: str,
    name: str,
    steps: int,
    ends: tuple[float, float],
    decisions: Sequence[Decision],
    ink: str,
    width: int,
) -> Picture:
    """A dot for the chance that each decision left. Over a mistake, a bar rises to what it might be."""
    right = width - RIGHT_MARGIN

    def x(step: int) -> float:
        return LEFT + (right - LEFT) * step / max(1, steps)

    colour = SEAT_COLOURS[SEATS.index(seat)]
    points = [(0, ends[0]), *((decision.step - 1, decision.win) for decision in decisions), (steps, ends[1])]
    line = "M" + "L".join(f"{number(x(step))} {number(_y(chance))}" for step, chance in points)
    parts = [
        *_frame(name, steps, ink, right),
        tag("path", d=f"{line}V{_BOTTOM}H{LEFT}z", fill=colour, opacity=0.12),
        tag("path", d=line, fill="none", stroke=colour, stroke_width=2.2, stroke_linejoin="round"),
        *(_mark(decision, x(decision.step - 1), colour) for decision in decisions),
    ]
    mistakes = counted(sum(decision.is_mistake for decision in decisions), "mistake")
    words = f"{name}'s winning chance over the game, from {ends[0]:.0%} to {ends[1]:.0%}, with {mistakes}."
    return Picture(width, _BOTTOM + 24, "".join(parts), {}, words)


def _y(chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * chance


def _frame(name: str, steps: int, ink: str, right: int) -> list[str]:
    parts = [text(f"{name}'s winning chance", LEFT, _TOP - 10, _FONT_SIZE, ink, font_weight="bold")]
    for level in (0, 0.5, 1):
        parts.append(tag("path", d=f"M{LEFT} {number(_y(level))}H{right}", stroke=GRID))
        parts.append(text(f"{level:.0%}", right + 10, _y(level) + 5, _FONT_SIZE, ink))
    parts.append(text("step 0", LEFT, _BOTTOM + 19, _FONT_SIZE, ink))
    parts.append(text(f"step {steps}", right, _BOTTOM + 19, _FONT_SIZE, ink, text_anchor="end"))
    return parts


def _mark(decision: Decision, x: float, colour: str) -> str:
    """A click on it leads to the position in which the move was chosen."""
    y = _y(decision.win)
    title = tag("title", escape(f"Step {decision.step}: {decision.move} ({decision.grade})"))
    if not decision.is_mistake:
        return tag("circle", title, cx=x, cy=y, r=2.8, fill=colour, data_step=decision.step - 1)
    top = _y(min(1.0, decision.win + decision.loss))
    shapes = (
        tag("path", d=f"M{number(x)} {number(y)}V{number(top)}m-4 0h8", stroke=_ALARM, stroke_width=2.5)
        + tag("circle", cx=x, cy=y, r=4.5, fill=_ALARM)
        + text(
            _SIGNS[decision.grade], x, top - 5, _FONT_SIZE, _ALARM, text_anchor="middle", font_weight="bold"
        )
    )
    return tag("g", title + shapes, data_step=decision.step - 1)
