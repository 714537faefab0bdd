"""The Jack, Queen and King. Each is drawn from the waist up, with the belt at y = 0, and then turned over."""

from __future__ import annotations

from functools import cache

from cardgames.drawing.palette import GOLD, INK
from cardgames.drawing.svg import Art, tag

_SKIN = "#fbdcc0"
_FRAME = "M20 4H56V52H40V80H4V32H20z"
_HEAD = f'<ellipse cy="-21" rx="5.8" ry="7" fill="{_SKIN}"/>'
_EYES = f'<path stroke="{INK}" stroke-width="1.5" d="M-2.3-22h.01M2.3-22h.01"/>'

# In each figure, {robe} and {trim} are the colours of its suit.
_FIGURES = {
    "J": (
        '<path fill="#d9dde2" d="M16-27l1.6 3V-8h-3.2v-16z"/>'
        '<path fill="{robe}" d="M-16 0q0-11 11-13H5Q16-11 16 0z"/>'
        f'<path fill="{GOLD}" d="M-12-10l3-1.7L8 0H2zM12-9h8v2h-8z"/>'
        '<path fill="#a5682f" d="M-7.5-25h15l1 10h-17z"/>'
        + _HEAD
        + '<path fill="{trim}" d="M-7-14.5H7L0-7z"/>'
        f'<path fill="{INK}" d="M-6-24H6v3.5q-3 1.5-6-.5-3 2-6 .5z"/>'
        '<path stroke="#fff" stroke-width="1.4" d="M-2.6-22h.01M2.6-22h.01"/>'
        '<path fill="none" d="M-1.8-17q2 1 4-.6"/>'
        '<path fill="#fff" d="M-3-30q-6-7-10-5 2 5 8 7z"/>'
        '<path fill="{robe}" d="M-9-25q0-8 10-7.5 8 .5 8 7.5z"/>'
    ),
    "Q": (
        '<path fill="#8e3f1c" d="M0-30c-10 0-8 9-11 19h22C8-21 10-30 0-30z"/>'
        '<path fill="{robe}" d="M-16 0q1-10 11-12H5Q15-10 16 0z"/>'
        '<path fill="{trim}" d="M-8-11-3 0h6l5-11z"/>'
        f'<path fill="{_SKIN}" d="M-2.5-16h5v3l3 1.5Q0-4-5.5-11.5l3-1.5z"/>'
        + _HEAD
        + _EYES
        + '<path fill="#c01f2f" stroke="none" d="M-2.2-17.6h4.4Q0-14.8-2.2-17.6z"/>'
        f'<path fill="{GOLD}" d="M-6-26l-1.5-6 4.5 2.5L0-35l3 5.5L7.5-32 6-26q-6-2-12 0z"/>'
        '<path fill="none" stroke="#2f7a4b" stroke-width="1.2" d="M13-3q3-6 3-13"/>'
        '<circle cx="16" cy="-18" r="3.4" fill="#f08a9b"/>'
        f'<circle cx="16" cy="-18" r="1.2" fill="{GOLD}"/>'
    ),
    "K": (
        f'<path fill="{GOLD}" d="M15-19h2V-2h-2z"/><circle cx="16" cy="-21" r="3" fill="{GOLD}"/>'
        '<path fill="{robe}" d="M-17 0q0-12 11-14H6Q17-12 17 0z"/>'
        '<path fill="{trim}" d="M-4-12h8V0h-8z"/>'
        '<path fill="#fff" d="M-10-12.5l5-2L-3 0h-5zM10-12.5l-5-2L3 0h5z"/>'
        '<path stroke-width="1.1" d="M-6.5-9v1M-5.6-4.5v1M6.5-9v1M5.6-4.5v1"/>'
        '<path fill="#d8d4cc" d="M-7-27H7l1.5 11h-17z"/>'
        + _HEAD
        + _EYES
        + '<path fill="#ece9e2" d="M-6-20q3 2 6 .5 3 1.5 6-.5Q6-11 0-8-6-11-6-20z"/>'
        '<path fill="none" d="M-1.8-16.5h3.6"/>'
        f'<path fill="{GOLD}" d="M-7-25.5l-2-9 5 3.5 4-5.5 4 5.5 5-3.5-2 9z"/>'
        '<circle cy="-29" r="1.4" fill="{robe}"/>'
    ),
}


@cache
def court(rank: str, is_red: bool) -> Art:
    robe, trim, ground = ("#c01f2f", "#27508f", "#fcebd0") if is_red else ("#27508f", "#c01f2f", "#e4ecf3")
    pen = {"stroke": INK, "stroke_width": 0.55, "stroke_linejoin": "round", "stroke_linecap": "round"}
    figure = tag("g", _FIGURES[rank].format(robe=robe, trim=trim), transform="translate(34.5 41)", **pen)
    frame = tag("path", d=_FRAME, fill=ground, stroke="#c9a24a", stroke_width=0.7)
    belt = tag("rect", x=8, y=40.3, width=44, height=3.4, rx=1.2, fill=GOLD, **pen)
    markup = frame + figure + tag("g", figure, transform="rotate(180 30 42)") + belt
    return Art(f"b52-court-{rank}-{'red' if is_red else 'black'}", markup)
