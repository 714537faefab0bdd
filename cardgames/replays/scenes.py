"""What the scripts in a panel or an exported page are given: plain data, from one viewpoint."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardgames.core.cards import art_of
from cardgames.core.display.findings import Finding
from cardgames.core.display.sight import Sight
from cardgames.core.game import Game
from cardgames.core.seats import with_names
from cardgames.core.state import State
from cardgames.drawing import timeline as chart
from cardgames.drawing.rule_pages import ORIGINS
from cardgames.drawing.svg import FONT, Picture, definitions
from cardgames.replays.story import Line, story, timeline

if TYPE_CHECKING:
    from cardgames.replays.replay import Replay

Data = dict[str, Any]


def kit(game: Game) -> Data:
    """What is the same at every moment of a game, and no secret: the faces of all cards, and the rules."""
    cards = game.notation.cards
    return {
        "font": FONT,
        "art": definitions(art_of(card) for card in cards),
        "cards": {str(card): {"art": art_of(card).id, "name": card.name} for card in cards},
        "rules": rules_data(game),
    }


def rules_data(game: Game) -> Data:
    return {
        rule.id: {
            "title": rule.title,
            "text": rule.text,
            "origin": rule.origin,
            "meaning": ORIGINS[rule.origin],
        }
        for rule in game.rulebook.values()
    }


def frame(picture: Picture) -> Data:
    """A picture without its art, which travels apart because frames share it."""
    return {"width": picture.width, "height": picture.height, "body": picture.body, "text": picture.text}


def inspection_data(sight: Sight[Any]) -> Data:
    inspection = sight.inspection()
    groups = [
        {
            "title": group.title,
            "note": with_names(group.note, sight.names),
            "findings": [finding_data(finding, sight) for finding in group.findings],
        }
        for group in inspection.groups
    ]
    return {"headline": with_names(inspection.headline, sight.names), "groups": groups}


def finding_data(finding: Finding, sight: Sight[Any]) -> Data:
    label = finding.label if finding.label == finding.move else with_names(finding.label, sight.names)
    return vars(finding) | {
        "label": label,
        "facts": [with_names(fact, sight.names) for fact in finding.facts],
    }


def line_data(line: Line, comment: str = "") -> Data:
    return vars(line) | {"comment": comment}


def story_data(replay: Replay, viewpoint: str | None, compared: Sequence[State] = ()) -> Data:
    """The log and the score timeline of a replay."""
    lines, comments = story(replay.states, viewpoint, replay.names), replay.comments
    scores = timeline(replay.states, viewpoint, lines, "currentColor", compared)
    steps = max(2, len(lines), len(compared)) - 1
    return {
        "lines": [line_data(line, comments.get(step, "")) for step, line in enumerate(lines)],
        "names": {seat: replay.names.get(seat, seat) for seat in replay.game.seats},
        "timeline": frame(scores) | {"left": chart.LEFT, "right": chart.RIGHT, "steps": steps},
    }
