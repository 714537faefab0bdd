"""A table being drawn: scenery below, cards above, and a named place for every card."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardgames.drawing.cards import HEIGHT, UNSEEN, WIDTH
from cardgames.drawing.palette import GOLD, PAPER
from cardgames.drawing.svg import Art, Picture, definitions, placement, text
from cardgames.support.markup import number, tag

Face = tuple[str, Art]
"""A card's notation (or UNSEEN) and its art."""

_HALO = Art("cg-halo", tag("rect", x=-4, y=-4, width=WIDTH + 8, height=HEIGHT + 8, rx=8.5, fill=GOLD))


@dataclass
class _Sprite:
    place: str
    card: str
    art: Art
    transform: str
    pickable: bool
    fresh: bool = False

    def markup(self) -> str:
        layers = (_HALO, self.art) if self.fresh else (self.art,)
        return tag(
            "g",
            "".join(tag("use", href=f"#{layer.id}") for layer in layers),
            data_place=self.place,
            data_card=self.card,
            data_pick=1 if self.pickable else None,
            transform=self.transform,
        )


class Canvas:
    """Collects a table. Places are named like snapshot keys: "display", "hands:P2".

    The panels find cards by place and notation, to light them, move them and report clicks.
    """

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self._below: list[str] = []
        self._above: list[str] = []
        self._sprites: list[_Sprite] = []
        self._arts: list[Art] = [_HALO]

    def add(self, markup: str, *arts: Art, above: bool = False) -> None:
        """Add scenery, under the cards or `above` them, and the art that it uses."""
        (self._above if above else self._below).append(markup)
        self._arts += arts

    def label(self, words: object, x: float, y: float, size: float = 14, anchor: str = "middle") -> None:
        self.add(text(words, x, y, size, PAPER, text_anchor=anchor))

    def footnote(self, words: str) -> None:
        """A line of small print on a ledge under the table."""
        ledge = tag("rect", y=self.height - 60, width=self.width, height=76, rx=20, fill="#4a2f1b")
        self._below.insert(0, ledge)
        self.height += 16
        self.label(words, self.width / 2, self.height - 6, 12)

    def anchor(self, place: str, x: float, y: float, scale: float = 1) -> None:
        """Say where cards fly to and from when the place shows none of them."""
        self.add(tag("g", data_anchor=place, transform=placement(x, y, scale)))

    def slot(self, x: float, y: float, scale: float = 1) -> None:
        """The outline of a card that is not there."""
        size = f'width="{number(WIDTH * scale)}" height="{number(HEIGHT * scale)}"'
        self.add(
            f'<rect x="{number(x)}" y="{number(y)}" {size} rx="5" fill="#000" fill-opacity=".12" '
            f'stroke="{PAPER}" stroke-opacity=".35" stroke-dasharray="4 4"/>'
        )

    def card(
        self,
        place: str,
        face: Face,
        x: float,
        y: float,
        scale: float = 1,
        *,
        angle: float = 0,
        pickable: bool = False,
    ) -> None:
        self._sprites.append(_Sprite(place, *face, placement(x, y, scale, angle), pickable))
        self._arts.append(face[1])

    def fan(
        self,
        place: str,
        faces: Sequence[Face],
        left: float,
        y: float,
        room: float,
        scale: float = 1,
        *,
        pickable: bool = False,
    ) -> None:
        """Lay cards out in the middle of `room`, overlapping as far as they must."""
        width = WIDTH * scale
        widest_step = width * (0.4 if all(card == UNSEEN for card, _ in faces) else 0.72)
        step = min(widest_step, (room - width) / max(1, len(faces) - 1))
        start = left + (room - width - step * (len(faces) - 1)) / 2
        self.anchor(place, left + (room - width) / 2, y, scale)
        for index, face in enumerate(faces):
            self.card(place, face, start + index * step, y, scale, pickable=pickable)

    def pile(self, place: str, top: Face | None, size: int, x: float, y: float, scale: float = 1) -> None:
        """A pile that shows its top card, and is thicker the more it holds."""
        self.anchor(place, x, y, scale)
        self.slot(x, y, scale)
        if top is None or not size:
            return
        for depth in range(min(3, (size + 8) // 10), 0, -1):
            self.add(top[1].at(x + 1.8 * depth, y + 1.4 * depth, scale), top[1])
        self.card(place, top, x, y, scale)

    def finish(self, description: str, arrivals: Iterable[tuple[str, str]] = ()) -> Picture:
        """The picture, with a halo on each (place, card) that the last move brought."""
        for place, card in arrivals:
            here = [sprite for sprite in self._sprites if sprite.place == place and not sprite.fresh]
            matching = [s for s in here if s.card == card] or [s for s in here if s.card == UNSEEN]
            if matching:
                matching[-1].fresh = True
        cards = "".join(sprite.markup() for sprite in self._sprites)
        body = "".join(self._below) + cards + "".join(self._above)
        return Picture(self.width, self.height, body, definitions(self._arts), description)
