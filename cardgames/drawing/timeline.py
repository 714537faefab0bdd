"""The small score chart under a replay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardgames.drawing.palette import GRID, SEAT_COLOURS, SEAT_DASHES
from cardgames.drawing.svg import Picture, text
from cardgames.support.markup import escape, number, tag

WIDTH = 960
LEFT = 40
RIGHT = 880
_TOP = 10
_LABEL_HEIGHT = 16
_FONT_SIZE = 15
_MOST_ROUND_LABELS = 7

Scores = Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Moment:
    """A step worth marking, on the line of the seat that it happened to."""

    step: int
    seat: str
    sentence: str


@dataclass(frozen=True)
class Marks:
    """What is drawn besides the scores. `rounds` has the step at which each later round begins."""

    moments: Sequence[Moment] = ()
    rounds: Mapping[int, int] = field(default_factory=dict)
    target: int | None = None
    compared: Scores = field(default_factory=dict)  # another line of play, drawn faintly


@dataclass(frozen=True)
class _Axes:
    steps: int
    low: int
    high: int
    bottom: float

    def x(self, step: int) -> float:
        return LEFT + (RIGHT - LEFT) * step / self.steps

    def y(self, score: float) -> float:
        return self.bottom - (self.bottom - _TOP) * (score - self.low) / (self.high - self.low)

    def stairs(self, line: Sequence[int]) -> str:
        changes = [step for step in range(1, len(line)) if line[step] != line[step - 1]]
        path = "".join(f"H{number(self.x(step))}V{number(self.y(line[step]))}" for step in changes)
        return f"M{LEFT} {number(self.y(line[0]))}{path}H{number(self.x(max(1, len(line) - 1)))}"


def draw_timeline(scores: Scores, marks: Marks, ink: str) -> Picture:
    """Each seat's score at every step. The longest line runs from x = LEFT to x = RIGHT."""
    lines = [*scores.values(), *marks.compared.values()]
    low = min(0, *map(min, lines))
    high = max(low + 1, marks.target or 0, *map(max, lines))
    axes = _Axes(max(2, *map(len, lines)) - 1, low, high, _TOP + max(104, _LABEL_HEIGHT * len(scores)))

    parts = _grid(axes, marks, ink)
    colours = dict(zip(scores, SEAT_COLOURS, strict=False))
    heights = _spread({seat: axes.y(line[-1]) for seat, line in scores.items()}, axes.bottom)
    for (seat, line), dash in zip(scores.items(), SEAT_DASHES, strict=False):
        stroke = {
            "fill": "none",
            "stroke": colours[seat],
            "stroke_width": 2.2,
            "stroke_dasharray": dash or None,
        }
        if seat in marks.compared:
            parts.append(tag("path", d=axes.stairs(marks.compared[seat]), opacity=0.28, **stroke))
        parts.append(tag("path", d=axes.stairs(line), **stroke))
        parts.append(tag("path", d=f"M{RIGHT + 8} {number(heights[seat])}h30", **stroke))
        parts.append(text(seat, RIGHT + 43, heights[seat] + 5, _FONT_SIZE, ink, font_weight="bold"))

    for moment in marks.moments:
        x, y = axes.x(moment.step), axes.y(scores[moment.seat][moment.step])
        title = tag("title", escape(f"Step {moment.step}: {moment.sentence}"))
        diamond = f"M{number(x)} {number(y - 5.5)}l4.5 5.5-4.5 5.5-4.5-5.5z"
        parts.append(
            tag("path", title, d=diamond, fill=colours[moment.seat], stroke=ink, data_step=moment.step)
        )

    journeys = ", ".join(f"{seat} from {line[0]} to {line[-1]}" for seat, line in scores.items())
    return Picture(WIDTH, axes.bottom + 10, "".join(parts), {}, f"Scores over the game: {journeys}.")


def _grid(axes: _Axes, marks: Marks, ink: str) -> list[str]:
    parts = []
    for level in sorted({axes.low, (axes.low + axes.high) // 2, axes.high}):
        parts.append(tag("path", d=f"M{LEFT} {number(axes.y(level))}H{RIGHT}", stroke=GRID))
        parts.append(text(level, LEFT - 7, axes.y(level) + 5, _FONT_SIZE, ink, text_anchor="end"))
    dashed = {"stroke": ink, "stroke_dasharray": "3 4", "opacity": 0.6}
    if marks.target is not None:
        y = axes.y(marks.target)
        parts.append(tag("path", d=f"M{LEFT} {number(y)}H{RIGHT}", **dashed))
        parts.append(text(f"target {marks.target}", LEFT + 5, y + 15, _FONT_SIZE, ink))
    for round_number, step in marks.rounds.items():
        title = tag("title", f"Round {round_number} begins")
        parts.append(tag("path", title, d=f"M{number(axes.x(step))} {_TOP}V{axes.bottom}", **dashed))
        if len(marks.rounds) < _MOST_ROUND_LABELS:
            parts.append(text(f"round {round_number}", axes.x(step) + 5, axes.bottom - 4, _FONT_SIZE, ink))
    return parts


def _spread(heights: Mapping[str, float], bottom: float) -> dict[str, float]:
    """Push labels apart until none overlaps, keeping their order."""
    order = sorted(heights, key=lambda seat: heights[seat])
    placed: dict[str, float] = {}
    previous = float("-inf")
    for index, seat in enumerate(order):
        lowest = bottom - _LABEL_HEIGHT * (len(order) - 1 - index)
        previous = placed[seat] = min(lowest, max(heights[seat], previous + _LABEL_HEIGHT))
    return placed
