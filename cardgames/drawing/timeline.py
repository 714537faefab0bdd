"""The scores over a replay: as a chart with labels, and as a bare strip to step along."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cardgames.drawing.palette import GRID, SEAT_COLOURS, SEAT_DASHES
from cardgames.drawing.svg import Picture, text
from cardgames.support.markup import escape, number, tag

WIDTH = 960
NARROW = 320  # for a side column or a phone
LEFT = 40
RIGHT_MARGIN = 80
_STRIP = 100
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
    left: float
    right: float

    @classmethod
    def round(cls, scores: Scores, marks: Marks, bottom: float, left: float, right: float) -> _Axes:
        lines = [*scores.values(), *marks.compared.values()]
        low = min(0, *map(min, lines))
        high = max(low + 1, marks.target or 0, *map(max, lines))
        return cls(max(2, *map(len, lines)) - 1, low, high, bottom, left, right)

    def x(self, step: int) -> float:
        return self.left + (self.right - self.left) * step / self.steps

    def y(self, score: float) -> float:
        return self.bottom - (self.bottom - _TOP) * (score - self.low) / (self.high - self.low)

    def stairs(self, line: Sequence[int]) -> str:
        changes = [step for step in range(1, len(line)) if line[step] != line[step - 1]]
        path = "".join(f"H{number(self.x(step))}V{number(self.y(line[step]))}" for step in changes)
        return f"M{self.left} {number(self.y(line[0]))}{path}H{number(self.x(max(1, len(line) - 1)))}"


def draw_timeline(scores: Scores, marks: Marks, ink: str, width: int = WIDTH) -> Picture:
    """Each seat's score at every step. The longest line runs from LEFT to the RIGHT_MARGIN."""
    bottom = _TOP + max(104, _LABEL_HEIGHT * len(scores))
    axes = _Axes.round(scores, marks, bottom, LEFT, width - RIGHT_MARGIN)
    parts = _grid(axes, marks, ink)
    colours = dict(zip(scores, SEAT_COLOURS, strict=False))
    heights = _spread({seat: axes.y(line[-1]) for seat, line in scores.items()}, axes.bottom)
    for seat, stroke in _strokes(scores).items():
        parts += _lines(seat, scores, marks, axes, stroke)
        parts.append(tag("path", d=f"M{axes.right + 8} {number(heights[seat])}h30", **stroke))
        parts.append(text(seat, axes.right + 43, heights[seat] + 5, _FONT_SIZE, ink, font_weight="bold"))

    for moment in marks.moments:
        x, y = axes.x(moment.step), axes.y(scores[moment.seat][moment.step])
        title = tag("title", escape(f"Step {moment.step}: {moment.sentence}"))
        diamond = f"M{number(x)} {number(y - 5.5)}l4.5 5.5-4.5 5.5-4.5-5.5z"
        parts.append(
            tag("path", title, d=diamond, fill=colours[moment.seat], stroke=ink, data_step=moment.step)
        )

    return Picture(width, axes.bottom + 10, "".join(parts), {}, _in_words(scores))


def draw_strip(scores: Scores, marks: Marks) -> Picture:
    """The lines alone, from edge to edge. It has no text, so it may be stretched to any size."""
    axes = _Axes.round(scores, marks, _STRIP - _TOP, 0, _STRIP * 10)
    parts = [
        tag("path", d=f"M{number(axes.x(step))} 0V{_STRIP}", stroke=GRID) for step in marks.rounds.values()
    ]
    for seat, stroke in _strokes(scores).items():
        parts += _lines(seat, scores, marks, axes, stroke)
    return Picture(axes.right, _STRIP, "".join(parts), {}, _in_words(scores))


def _strokes(scores: Scores) -> dict[str, dict[str, object]]:
    return {
        seat: {"fill": "none", "stroke": colour, "stroke_width": 2.2, "stroke_dasharray": dash or None}
        for seat, colour, dash in zip(scores, SEAT_COLOURS, SEAT_DASHES, strict=False)
    }


def _lines(seat: str, scores: Scores, marks: Marks, axes: _Axes, stroke: dict[str, object]) -> list[str]:
    line = tag("path", d=axes.stairs(scores[seat]), **stroke)
    if seat not in marks.compared:
        return [line]
    return [tag("path", d=axes.stairs(marks.compared[seat]), opacity=0.28, **stroke), line]


def _in_words(scores: Scores) -> str:
    journeys = ", ".join(f"{seat} from {line[0]} to {line[-1]}" for seat, line in scores.items())
    return f"Scores over the game: {journeys}."


def _grid(axes: _Axes, marks: Marks, ink: str) -> list[str]:
    parts = []
    for level in sorted({axes.low, (axes.low + axes.high) // 2, axes.high}):
        parts.append(tag("path", d=f"M{LEFT} {number(axes.y(level))}H{axes.right}", stroke=GRID))
        parts.append(text(level, LEFT - 7, axes.y(level) + 5, _FONT_SIZE, ink, text_anchor="end"))
    dashed = {"stroke": ink, "stroke_dasharray": "3 4", "opacity": 0.6}
    if marks.target is not None:
        y = axes.y(marks.target)
        parts.append(tag("path", d=f"M{LEFT} {number(y)}H{axes.right}", **dashed))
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
