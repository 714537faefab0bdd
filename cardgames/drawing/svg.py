"""The few SVG building blocks that every picture is made of."""

from __future__ import annotations

import base64
from collections.abc import Iterable
from dataclasses import dataclass

from cardgames.support.markup import escape, number, tag

FONT = "'Trebuchet MS','Segoe UI',Verdana,'DejaVu Sans',sans-serif"
SERIF = "Georgia,'DejaVu Serif',serif"


def text(words: object, x: float, y: float, size: float, fill: str, **attributes: object) -> str:
    return tag("text", escape(words), x=x, y=y, font_size=size, fill=fill, **attributes)


def text_width(words: str, size: float) -> float:
    """A generous estimate, since Python cannot measure the reader's fonts."""
    return size * sum(
        0.38 if letter in " .,:;'il()" else 1.05 if letter in "MWmw@" or ord(letter) > 0x2E00 else 0.7
        for letter in words
    )


def shorten(words: str, size: float, room: float) -> str:
    if text_width(words, size) <= room:
        return words
    kept = words[: int(room / size * 3)]
    while kept and text_width(kept + "…", size) > room:
        kept = kept[:-1]
    return kept.rstrip() + "…"


@dataclass(frozen=True)
class Art:
    """A drawing that is defined once in a picture and placed with `<use>`.

    Panels on one page share ids, so an id must always stand for the same markup. For the same
    reason art uses no gradients or patterns: browsers drop those when their panel is hidden.
    """

    id: str
    markup: str
    parts: tuple[Art, ...] = ()

    def at(self, x: float = 0, y: float = 0, scale: float = 1, **attributes: object) -> str:
        return tag("use", href=f"#{self.id}", transform=placement(x, y, scale), **attributes)


def placement(x: float, y: float, scale: float = 1, angle: float = 0) -> str:
    rotation = f"rotate({number(angle)})" if angle else ""
    size = f"scale({number(scale)})" if scale != 1 else ""
    return f"translate({number(x)} {number(y)}){rotation}{size}"


def definitions(arts: Iterable[Art]) -> dict[str, str]:
    """The markup that defines each art and all its parts, by id."""
    found: dict[str, str] = {}
    for art in arts:
        if art.id not in found:
            found |= definitions(art.parts)
            found[art.id] = tag("g", art.markup, id=art.id)
    return found


@dataclass(frozen=True)
class Picture:
    """A finished drawing, with the text that says the same."""

    width: float
    height: float
    body: str
    art: dict[str, str]
    text: str

    def to_svg(self) -> str:
        """A complete SVG document, with its art and its text."""
        return tag(
            "svg",
            tag("desc", escape(self.text)) + tag("defs", "".join(self.art.values())) + self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
            width=self.width,
            height=self.height,
            font_family=FONT,
            role="img",
        )

    def to_html(self, width: float | None = None) -> str:
        """An `<img>`, because JupyterLab strips inline SVG from a notebook that is not trusted yet."""
        data = base64.b64encode(self.to_svg().encode()).decode()
        return tag(
            "img",
            alt=self.text,
            width=round(width or self.width),
            style="max-width:100%;height:auto;vertical-align:middle",
            src=f"data:image/svg+xml;base64,{data}",
        )
