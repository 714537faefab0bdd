"""A table's picture read back from its SVG, as cards and lettering with their places."""

import re
from functools import cache
from typing import NamedTuple
from xml.etree import ElementTree

from cardgames.drawing.svg import text_width


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other, slack=0.15):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > slack and min(self.bottom, other.bottom) - max(self.top, other.top) > slack

    def holds(self, other):
        return all(a <= b + 0.15 for a, b in zip(self[:2] + other[2:], other[:2] + self[2:], strict=True))


class Sprite(NamedTuple):
    place: str
    card: str
    pickable: bool
    fresh: bool
    scale: float
    rect: Rect
    lettering: tuple  # the size and the Rect of each text on its face, in the card's own units

    def part(self, left, top, right, bottom):
        x, y, scale = self.rect.left, self.rect.top, self.scale
        return Rect(x + left * scale, y + top * scale, x + right * scale, y + bottom * scale)


def text_rect(node):
    x, y, size = (float(node.get(key)) for key in ("x", "y", "font-size"))
    width = float(node.get("textLength", text_width(node.text, size)))
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[node.get("text-anchor", "middle")]
    return Rect(left, y - 0.72 * size, left + width, y)


@cache
def _art(markup):
    return ElementTree.fromstring(markup)


def _lettering(art, name):
    """The size and the place of each text in an art and its parts. The index comes first."""
    node = _art(art[name])
    found = [(float(text.get("font-size")), text_rect(text)) for text in node.iter("text")]
    return tuple(found) + tuple(
        text for use in node.iter("use") for text in _lettering(art, use.get("href")[1:])
    )


class Drawn:
    def __init__(self, picture):
        self.root = ElementTree.fromstring(f"<g>{picture.body}</g>")
        self.is_shrunk = self.root.find("g").get("transform") is not None
        self.cards = [self._sprite(node, picture.art) for node in self.root.iterfind(".//*[@data-card]")]
        self.texts = list(self.root.iter("text"))
        self.plates = {
            node.get("data-seat"): self._rect(node.find("rect"))
            for node in self.root.iterfind(".//*[@data-seat]")
        }
        self.anchors = {node.get("data-anchor") for node in self.root.iterfind(".//*[@data-anchor]")}

    def shown(self, place):
        return [sprite.card for sprite in self.cards if sprite.place == place]

    @staticmethod
    def _rect(node):
        x, y, width, height = (float(node.get(key)) for key in ("x", "y", "width", "height"))
        return Rect(x, y, x + width, y + height)

    @staticmethod
    def _sprite(node, art):
        pose = re.fullmatch(r"translate\((\S+) (\S+?)\)(?:scale\((\S+)\))?", node.get("transform"))
        x, y, scale = (float(number or 1) for number in pose.groups())
        return Sprite(
            node.get("data-place"),
            node.get("data-card"),
            "data-pick" in node.attrib,
            len(node) > 1,
            scale,
            Rect(x, y, x + 60 * scale, y + 84 * scale),
            _lettering(art, node[-1].get("href")[1:]),
        )
