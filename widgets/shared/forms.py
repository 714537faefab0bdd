"""The forms that panels share: a game with its options and seats, and a saved game to upload."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets

from cardgames.core.bots import own_bots, strongest_quick_bot
from cardgames.core.game import Game, registered_games
from cardgames.replays.loading import read_replay
from cardgames.replays.match import PERSON
from cardgames.replays.replay import Replay
from cardgames.support.files import decode
from cardgames.support.markup import escape
from widgets.shared.jobs import Guard
from widgets.shared.panel import close_widget


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """Controls side by side, wrapping where the notebook is narrow."""
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap", "grid_gap": "2px 12px"})


def dropdown(label: str, options: Sequence[tuple[str, Any]], index: int = 0) -> ipywidgets.Dropdown:
    style, layout = {"description_width": "initial"}, {"width": "auto", "max_width": "100%"}
    return ipywidgets.Dropdown(description=label, options=options, index=index, style=style, layout=layout)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return "custom"
    return "standard" if value is None else str(value).replace("_", " ")


def _label(option: str) -> str:
    return option.replace("_", " ").capitalize()


def _notes_html(game: Game) -> str:
    notes = "".join(
        f"<li><b>{escape(_label(option))}.</b> {escape(note)}</li>"
        for option, note in game.option_notes.items()
    )
    summary = '<summary style="cursor:pointer;width:fit-content">What these options mean</summary>'
    return notes and f'<details>{summary}<ul style="line-height:1.5;margin:0 0 8px">{notes}</ul></details>'


class GameForm(ipywidgets.VBox):  # type: ignore[misc]  # ipywidgets has no types
    """Starts at `game`. With `people`, a seat can be given to a PERSON, and named.

    With `seats=False` it asks for the rules alone.
    """

    def __init__(self, game: Game | None = None, *, people: bool = False, seats: bool = True) -> None:
        game = game or registered_games()[0]()  # type: ignore[call-arg]  # each game has defaults for its options
        kinds = list(dict.fromkeys([*registered_games(), type(game)]))
        self._people = people
        self._kind = dropdown("Game", [(kind.title, kind) for kind in kinds], kinds.index(type(game)))
        self._options: dict[str, ipywidgets.Dropdown] = {}
        self._seats: dict[str, tuple[ipywidgets.Dropdown, ipywidgets.Text | None]] = {}
        self._option_row, self._seat_row = row(), row()
        self._seat_row.layout.display = None if seats else "none"
        self._notes = ipywidgets.HTML()
        super().__init__([row(self._kind), self._option_row, self._notes, self._seat_row])
        self._kind.observe(lambda _: self._lay_out_options(self._kind.value()), "value")
        self._lay_out_options(game)

    def game(self) -> Game:
        """Raises OptionError if the choices do not go together."""
        game: Game = self._kind.value(**self._fixed, **{key: box.value for key, box in self._options.items()})
        return game

    def bots(self) -> list[str]:
        """A bot's name, or PERSON, for each seat."""
        return [player.value for player, _ in self._seats.values()]

    def names(self) -> dict[str, str]:
        return {
            seat: name.value.strip() for seat, (_, name) in self._seats.items() if name and name.value.strip()
        }

    def set_game(self, game: Game, bots: Sequence[str] = (), names: Mapping[str, str] | None = None) -> None:
        self._kind.value = type(game)
        self._lay_out_options(game)
        for (seat, (player, name)), bot in zip(self._seats.items(), bots, strict=False):
            player.value = bot if bot in dict(player.options).values() else player.value
            if name:
                name.value = (names or {}).get(seat, "")

    def lock_game(self, locked: bool) -> None:
        """A game that is resumed keeps its rules."""
        for box in (self._kind, *self._options.values()):
            box.disabled = locked

    def _lay_out_options(self, game: Game) -> None:
        # Only what differs from the defaults is pinned, so that a default may follow another option.
        defaults = {key: part.default for key, part in inspect.signature(type(game)).parameters.items()}
        plain = type(game)(**{key: value for key, value in game.options.items() if key == "players"})
        chosen = {
            key: value
            for key, value in game.options.items()
            if key == "players" or value != plain.options.get(key)
        }
        self._fixed = {key: value for key, value in chosen.items() if key not in game.choices}
        self._options = {}
        for key, offered in game.choices.items():
            value = chosen.get(key, defaults.get(key))
            values = list(offered) if value in offered else [value, *offered]
            self._options[key] = dropdown(
                _label(key), [(_in_words(item), item) for item in values], values.index(value)
            )
        if "players" in self._options:
            self._options["players"].observe(
                lambda change: self._lay_out_seats(self._kind.value(players=change.new)), "value"
            )
        _refill(self._option_row, list(self._options.values()))
        self._notes.value = _notes_html(game)
        self._lay_out_seats(game)

    def _lay_out_seats(self, game: Game) -> None:
        kept_bots, kept_names = dict(zip(self._seats, self.bots(), strict=True)), self.names()
        # A study would wait too long for the shared bots, which think.
        players = [PERSON, *game.bots] if self._people else list(own_bots(game.bots))
        labels = [(player if player == PERSON else f"{player} bot", player) for player in players]
        self._seats = {}
        for seat in game.seats:
            usual = PERSON if self._people and seat == game.seats[0] else strongest_quick_bot(game)
            player = kept_bots[seat] if kept_bots.get(seat) in players else usual
            name = None
            if self._people:
                name = ipywidgets.Text(
                    kept_names.get(seat, ""),
                    description="named",
                    style={"description_width": "initial"},
                    layout={"width": "170px"},
                )
            self._seats[seat] = dropdown(seat, labels, players.index(player)), name
        _refill(
            self._seat_row,
            [ipywidgets.HBox([part for part in parts if part]) for parts in self._seats.values()],
        )


def _refill(box: ipywidgets.Box, children: Sequence[ipywidgets.Widget]) -> None:
    old, box.children = box.children, children
    for child in old:
        close_widget(child)


def upload_button(take: Callable[[Replay], None], guard: Guard) -> ipywidgets.FileUpload:
    def uploaded(change: Any) -> None:
        with guard():
            for file in change.new:
                take(read_replay(decode(bytes(file["content"]), file["name"]), file["name"]))

    button = ipywidgets.FileUpload(description="Open a saved game", accept=".toml", layout={"width": "auto"})
    button.observe(uploaded, "value")
    return button
