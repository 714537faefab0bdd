"""A position being laid out by hand. It learns a game's places from its snapshot, so it fits any game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from cardgames.core.game import Game
from cardgames.core.state import State
from cardgames.replays.scenes import Data
from cardgames.support.errors import CardGameError

_DECK_SIZE = "deck_size"


def _fields_of(state: State) -> dict[str, Any]:
    """A snapshot by place: "display", "hands:P1"."""

    def pairs() -> Iterator[tuple[str, Any]]:
        for key, value in state.snapshot().items():
            if key in state.game.referee.position_keys and isinstance(value, Mapping):
                yield from ((f"{key}:{seat}", item) for seat, item in value.items())
            elif key in state.game.referee.position_keys:
                yield key, value

    return dict(pairs())


def _label(place: str) -> str:
    key, _, seat = place.replace("_", " ").partition(":")
    return f"{seat}'s {key}" if seat else key.capitalize()


class Draft:
    """`values` holds only what the user has set: `Game.position` deals or defaults the rest."""

    def __init__(self, start: Game | State) -> None:
        self.game = start if isinstance(start, Game) else start.game
        self._usual = _fields_of(self.game.deal(seed=0)) | {"to_move": self.game.seats[0]}
        self.values: dict[str, Any] = {} if isinstance(start, Game) else _fields_of(start)

    def arguments(self) -> dict[str, Any]:
        """The keywords for `Game.position`."""
        arguments: dict[str, Any] = {}
        for place, value in self.values.items():
            key, _, seat = place.partition(":")
            arguments[key] = arguments.get(key, {}) | {seat: value} if seat else value
        return arguments

    def state(self) -> State:
        """Raises PositionError, which says what is impossible."""
        return self.game.position(**self.arguments())

    def problem(self) -> str:
        try:
            self.state()
        except CardGameError as error:
            return str(error)
        return ""

    def add(self, place: str, card: str) -> None:
        self.values[place] = [*self.values.get(place, []), str(self.game.card(card))]

    def remove(self, place: str, index: int) -> None:
        self.values[place] = [card for at, card in enumerate(self.values.get(place, [])) if at != index]

    def set(self, place: str, value: object) -> None:
        """None leaves a place to the game again."""
        self.values.pop(place, None)
        if value is not None:
            self.values[place] = value

    def data(self) -> Data:
        """What the editor's script shows: the box of cards, the places for them, and the other settings."""
        places = [place for place, usual in self._usual.items() if isinstance(usual, list)]
        placed = [card for place in places for card in self.values.get(place, [])]
        box = zip(self.game.notation.cards, self.game.referee.copies, strict=True)
        settings = [
            self._setting(place, usual) for place, usual in self._usual.items() if place not in places
        ]
        if _DECK_SIZE in self.game.referee.position_keys:
            settings.append(
                {
                    "place": _DECK_SIZE,
                    "label": _label(_DECK_SIZE),
                    "kind": "number",
                    "value": self.values.get(_DECK_SIZE),
                }
            )
        return {
            "box": [
                {"card": str(card), "kind": card.kind, "left": copies - placed.count(str(card))}
                for card, copies in box
            ],
            "places": [
                {"place": place, "label": self._place_label(place), "cards": self.values.get(place)}
                for place in places
            ],
            "settings": settings,
            "seats": self.game.seats,
        }

    def _place_label(self, place: str) -> str:
        return _label(place).removesuffix("s") if ":" in place else _label(place)

    def _setting(self, place: str, usual: object) -> Data:
        kind = "flag" if isinstance(usual, bool) else "number" if isinstance(usual, int) else "seat"
        value = self.values.get(place, usual)
        return {
            "place": place,
            "label": _label(place),
            "kind": kind,
            "value": value,
            "optional": usual is None,
        }
