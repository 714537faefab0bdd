"""A lesson's keys as the text of a file that a teacher can go on editing."""

from __future__ import annotations

from collections.abc import Mapping

from cardgames.core import toml
from cardgames.teaching.fields import Table

_BLOCKS = (
    ("format", "game", "options", "id", "title", "rules"),
    ("text", "task"),
    ("seed", "start", "opening", "seat"),
    ("quiz", "goal", "turns", "replies", "solution"),
    ("hints", "success", "wrong"),
)
_SECTIONS = ("guide", "praise", "mistakes")
_LONGEST_LINE = 100


def lesson_text(data: Table) -> str:
    blocks = [[line for key in keys if key in data for line in _lines(key, data[key])] for keys in _BLOCKS]
    for section in _SECTIONS:
        entries = data.get(section, [])
        for entry in [entries] if isinstance(entries, Mapping) else entries:
            blocks.append(
                [f"[[{section}]]", *(f"{key} = {toml.inline(value)}" for key, value in entry.items())]
            )
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _lines(key: str, value: object) -> list[str]:
    if isinstance(value, list) and len(toml.inline(value)) > _LONGEST_LINE:
        return [f"{key} = [", *(f"  {toml.inline(item)}," for item in value), "]"]
    return toml.dotted(key, value) or [f"{key} = {{}}"] * (value is not None)
