"""The page of a play table on which a game is chosen, or an earlier one resumed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from cardgames.core.bots import bot_name, strongest_quick_bot
from cardgames.core.seeds import checked_seed
from cardgames.replays.loading import load
from cardgames.replays.match import PERSON, Match, checked_players
from cardgames.replays.replay import Replay, renamed
from cardgames.replays.short_games import short_game
from cardgames.support.errors import OptionError
from cardgames.support.text import quoted
from widgets.play.autosave import unfinished_games
from widgets.shared.forms import GameForm, dropdown, row, upload_button
from widgets.shared.jobs import Guard
from widgets.shared.panel import guarded_button


class MatchSetup(ipywidgets.VBox):  # type: ignore[misc]  # ipywidgets has no types
    """Calls `begin` with the chosen match and its autosaved file, or with None to go back to `current`."""

    def __init__(
        self,
        current: Match | None,
        folder: Path,
        begin: Callable[[Match | None, Path | None], None],
        guard: Guard,
    ) -> None:
        self._begin, self._guard = begin, guard
        self._resumed: Replay | None = None
        self._resumed_from: Path | None = None
        self._form = GameForm(people=True)
        if current:
            self._form.set_game(
                current.replay.game, [bot_name(bot) for bot in current.players.values()], current.replay.names
            )
        self._seed = ipywidgets.Text(
            description="Seed",
            placeholder="any, if left empty",
            style={"description_width": "initial"},
            layout={"width": "210px"},
        )
        self._start = guarded_button("Deal", lambda: self._deal(short=False), guard, "primary")
        self._short = guarded_button("Ten-minute game", lambda: self._deal(short=True), guard)
        self._short.tooltip = "Take over a game that is nearly finished"
        back = [guarded_button("Back to the table", lambda: begin(None, None), guard)] if current else []

        saved = [(path.stem.rpartition(" ")[0] or path.stem, path) for path in unfinished_games(folder)]
        self._saved = dropdown("Resume", [("no, deal a new game", None), *saved])
        self._saved.observe(lambda change: self._resume_autosave(change.new), "value")
        self._upload = upload_button(self._resume_upload, guard)

        heading = ipywidgets.HTML("<h3 style='margin:0'>Choose a game</h3>")
        rows = [
            heading,
            self._form,
            row(self._seed, self._saved, self._upload),
            row(self._start, self._short, *back),
        ]
        super().__init__(rows, layout={"grid_gap": "6px"})

    def _deal(self, short: bool) -> None:
        game = self._resumed.game if self._resumed else self._form.game()
        players, seed = checked_players(game, self._form.bots()), self._typed_seed()
        if self._resumed:
            replay = self._resumed
        elif short:
            replay = short_game(game, seed, game.seats[players.index(PERSON) if PERSON in players else 0])
        else:
            replay = Replay(game.deal(seed=seed))
        self._begin(Match(renamed(replay, self._form.names()), players, seed), self._resumed_from)

    def _typed_seed(self) -> int:
        typed = self._seed.value.strip()
        try:
            number = int(typed) if typed else None
        except ValueError:
            raise OptionError(
                f"The seed must be a whole number or left empty, not {quoted(typed)}."
            ) from None
        return checked_seed(number)

    def _resume_autosave(self, path: Path | None) -> None:
        with self._guard():
            self._offer(None, None)
            if path:
                self._offer(load(path), path)

    def _resume_upload(self, replay: Replay) -> None:
        self._saved.index = 0
        self._offer(replay, None)

    def _offer(self, replay: Replay | None, path: Path | None) -> None:
        """A saved game does not say who was a bot, so the form guesses and the person can correct it."""
        self._resumed, self._resumed_from = replay, path
        if replay:
            game, people = replay.game, list(replay.names) or [replay.game.seats[0]]
            players = [PERSON if seat in people else strongest_quick_bot(game) for seat in game.seats]
            self._form.set_game(game, players, replay.names)
        self._form.lock_game(replay is not None)
        self._short.disabled = replay is not None
        self._start.description = f"Resume after move {len(replay.moves)}" if replay else "Deal"
