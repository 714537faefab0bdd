"""What a move inspector shows, as data. Each game's presenter fills it in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Spot = tuple[str, str]
"""A card on the table: its place and its notation, such as ("hands:P1", "Y4")."""

Tone = Literal["legal", "later", "near", "refused"]
"""Legal now; legal later in this turn; almost there; against the rules."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that the inspector has to say: a move, a near miss or a refusal.

    `label` is short and stands beside the `cards`. `facts` are sentences, `lights` the cards to
    light on the table, and `rule` the id of the rule that explains it.
    """

    label: str
    tone: Tone
    facts: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()
    lights: tuple[Spot, ...] = ()
    rule: str | None = None
    move: str | None = None


@dataclass(frozen=True)
class Group:
    """Findings of one sort. `note` says what holds for all of them, or why there are none."""

    title: str
    findings: tuple[Finding, ...]
    note: str = ""


@dataclass(frozen=True)
class Inspection:
    """What has to be decided now, and the choices."""

    headline: str
    groups: tuple[Group, ...] = ()


def spots(place: str, cards: Iterable[object]) -> tuple[Spot, ...]:
    """The spots of some cards that lie in one place."""
    return tuple((place, str(card)) for card in cards)
