"""Writing HTML and SVG so that users' text stays text."""

from __future__ import annotations

import html
import re

_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(words: object) -> str:
    """Make any text safe inside SVG or HTML, attributes included."""
    return html.escape(_NOT_ALLOWED_IN_XML.sub("\ufffd", str(words)))


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def _attribute(value: object) -> str:
    return number(value) if isinstance(value, float) else escape(value)


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    """One element. `content` is markup; underscores in attribute names become hyphens."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"
