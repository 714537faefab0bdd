"""Finding a rule in a player's words."""

from __future__ import annotations

from typing import TypedDict

from cardgames.core.game import Game
from cardgames.core.rules import FIRST_FOUND, example_of
from cardgames.replays.scenes import Drawing, Kit, drawing, kit
from widgets.shared.controller import Controller, request


class FoundRule(TypedDict):
    """`words` say what the picture shows."""

    id: str
    picture: Drawing | None
    words: str
    caption: str
    art: dict[str, str]


class FinderState(TypedDict):
    kit: Kit


class Finder(Controller[FinderState]):
    kind = "finder"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._rulebook, self._kit = game.rulebook, kit(game)
        self._shown: dict[str, FoundRule] = {}

    def state(self) -> FinderState:
        return {"kit": self._kit}

    @request(anytime=True, quiet=True)
    def search(self, question: str) -> list[FoundRule]:
        return [self._found(rule.id) for rule in self._rulebook.search(question)[:FIRST_FOUND]]

    def _found(self, rule: str) -> FoundRule:
        if rule not in self._shown:
            picture, caption = example_of(self._rulebook, rule) or (None, "")
            self._shown[rule] = {
                "id": rule,
                "picture": drawing(picture) if picture else None,
                "words": picture.text if picture else "",
                "caption": caption,
                "art": picture.art if picture else {},
            }
        return self._shown[rule]
