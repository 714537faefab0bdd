"""What all card art shares: the size, the blank, a plain face and a plain back."""

from __future__ import annotations

from collections.abc import Sequence

from cardgames.drawing.palette import INK, PAPER
from cardgames.drawing.svg import SERIF, Art, Picture, definitions, text
from cardgames.support.markup import tag

WIDTH = 60
HEIGHT = 84
UNSEEN = "?"

BLANK = Art(
    "cg-blank",
    f'<rect x="-1" y="1" width="61" height="85" rx="6" opacity=".3"/>'
    f'<rect width="60" height="84" rx="5" fill="{PAPER}" stroke="#5d5142" stroke-width=".7"/>',
)


def panel(colour: str) -> str:
    """A blank card, coloured inside its white edge."""
    return BLANK.at() + tag("rect", x=2.5, y=2.5, width=55, height=79, rx=3.2, fill=colour)


def lattice(colour: str) -> str:
    """Rows of small diamonds, for card backs."""
    diamonds = "".join(
        f"M{12 + 12 * column + 6 * (row % 2)} {9 + 7.5 * row}l2 3-2 3-2-3z"
        for row in range(9)
        for column in range(4 - row % 2)
    )
    border = tag("rect", x=5.5, y=5.5, width=49, height=73, rx=2, fill="none", stroke=colour)
    return tag("path", d=diamonds, fill=colour) + border


PLAIN_BACK = Art("cg-back", panel("#7a2638") + lattice("#b9687a"), (BLANK,))


def plain_face(label: str) -> Art:
    """A face for a card that has no art of its own."""
    size = min(30.0, 70 / len(label))
    corner = text(label[:3], 5, 17, 13, INK, font_weight="bold")
    centre = text(label, 30, 56, size, INK, text_anchor="middle", font_family=SERIF, font_weight="bold")
    return Art(f"cg-plain-{label.encode().hex()}", BLANK.at() + corner + centre, (BLANK,))


def card_row(faces: Sequence[Art], description: str) -> Picture:
    """Cards side by side, with no table under them."""
    body = "".join(face.at(2 + index * (WIDTH + 5), 1) for index, face in enumerate(faces))
    return Picture(len(faces) * (WIDTH + 5), HEIGHT + 4, body, definitions(faces), description)
