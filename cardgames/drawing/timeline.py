"""The small score chart under a replay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardgames.drawing.palette import GRID, SEAT_COLOURS, SEAT_DASHES
from cardgames.drawing.svg import Picture, escape, number, tag, text

WIDTH = 960
LEFT = 40
RIGHT = 880
_TOP = 10
_LABEL_HEIGHT = 15


@dataclass(frozen=True)
class Moment:
    """A step worth marking, on the line of the seat that it happened to."""

    step: int
    seat: str
    sentence: str


def draw_timeline(scores: Mapping[str, Sequence[int]], moments: Sequence[Moment], ink: str) -> Picture:
    """Each seat's score at every step, from x = LEFT to x = RIGHT."""
    steps = max(1, *(len(line) - 1 for line in scores.values()))
    low = min(0, *(min(line) for line in scores.values()))
    high = max(low + 1, *(max(line) for line in scores.values()))
    bottom = _TOP + max(84, _LABEL_HEIGHT * len(scores))

    def x(step: int) -> float:
        return LEFT + (RIGHT - LEFT) * step / steps

    def y(score: float) -> float:
        return bottom - (bottom - _TOP) * (score - low) / (high - low)

    parts = []
    for level in sorted({low, (low + high) // 2, high}):
        parts.append(tag("path", d=f"M{LEFT} {number(y(level))}H{RIGHT}", stroke=GRID))
        parts.append(text(level, LEFT - 7, y(level) + 4.5, 13, ink, text_anchor="end"))

    colours = dict(zip(scores, SEAT_COLOURS, strict=False))
    heights = _spread({seat: y(line[-1]) for seat, line in scores.items()}, bottom)
    for (seat, line), dash in zip(scores.items(), SEAT_DASHES, strict=False):
        changes = [step for step in range(1, len(line)) if line[step] != line[step - 1]]
        path = "".join(f"H{number(x(step))}V{number(y(line[step]))}" for step in changes)
        stroke = {"stroke": colours[seat], "stroke_width": 2.2, "stroke_dasharray": dash or None}
        parts.append(tag("path", d=f"M{LEFT} {number(y(line[0]))}{path}H{RIGHT}", fill="none", **stroke))
        parts.append(tag("path", d=f"M{RIGHT + 8} {number(heights[seat])}h30", **stroke))
        parts.append(text(seat, RIGHT + 43, heights[seat] + 4.5, 13, ink, font_weight="bold"))

    for moment in moments:
        diamond = f"M{number(x(moment.step))} {number(y(scores[moment.seat][moment.step]) - 6)}l5 6-5 6-5-6z"
        title = tag("title", escape(f"Step {moment.step}: {moment.sentence}"))
        parts.append(
            tag("path", title, d=diamond, fill=colours[moment.seat], stroke=ink, data_step=moment.step)
        )

    journeys = ", ".join(f"{seat} from {line[0]} to {line[-1]}" for seat, line in scores.items())
    return Picture(WIDTH, bottom + 10, "".join(parts), {}, f"Scores over the game: {journeys}.")


def _spread(heights: Mapping[str, float], bottom: float) -> dict[str, float]:
    """Push labels apart until none overlaps, keeping their order."""
    order = sorted(heights, key=lambda seat: heights[seat])
    placed: dict[str, float] = {}
    previous = float("-inf")
    for index, seat in enumerate(order):
        lowest = bottom - _LABEL_HEIGHT * (len(order) - 1 - index)
        previous = placed[seat] = min(lowest, max(heights[seat], previous + _LABEL_HEIGHT))
    return placed
