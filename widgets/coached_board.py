"""The table of a match with the coach beside it: hints, warnings, and bots that take their time."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import traitlets

from cardgames.core.seats import with_names
from cardgames.drawing.web import web_files
from widgets.autosaves import Autosave
from widgets.coaching import advice_data, decision_data, knowledge_data, mode_note
from widgets.coaching_table import TableCoach
from widgets.match import Match
from widgets.match_board import MatchBoard
from widgets.panel import static_files


class CoachedBoard(MatchBoard):
    """`_coach` holds what the coach is doing or saying about the scene on show."""

    _esm = web_files("dom.js", "table.js") + static_files(
        "shell.js", "inspector.js", "board.js", "clock.js", "coach.js", "coach_table.js", "match.js"
    )
    _css = web_files("panel.css", "stepper.css") + static_files("inspector.css", "board.css", "coach.css")
    _coach = traitlets.Dict().tag(sync=True)
    _mode_note = traitlets.Unicode().tag(sync=True)

    def __init__(self, match: Match, autosave: Autosave, leave: Callable[[str, str | None], None]) -> None:
        self._adviser = TableCoach()
        super().__init__(match, autosave, leave, _mode_note=mode_note())

    def _redraw(self, moved: bool = False) -> None:
        with self.hold_sync():
            super()._redraw(moved)
            self._coach = {"warns": self._adviser.warns}

    def _play(self, move: str) -> None:
        if self._adviser.warns:
            self._think("The coach is checking your move…", self._checking(move))
        else:
            super()._play(move)

    def _on_insist(self, token: int, move: str) -> None:
        if self._deciding(token):
            self._make(move)

    def _on_time_up(self, token: int) -> None:
        # The browser holds its clock for the coach, but may have run out just before it heard.
        if not (self._coach.get("thinking") or self._coach.get("warning")):
            super()._on_time_up(token)

    def _advance(self) -> None:
        if not self.match.needs_thought:
            super()._advance()
        elif not self._coach.get("thinking"):
            words = with_names(f"{self.match.state.to_move} is thinking…", self.match.replay.names)
            self._think(words, self._bot_thinking())

    def _on_hint(self, token: int) -> None:
        if self._deciding(token) and not self._coach.get("thinking"):
            self._think("The coach is thinking…", self._hinting())

    def _on_rethink(self, token: int) -> None:
        if self._deciding(token):
            self._say(warning=None)

    def _on_warns(self, on: bool) -> None:
        self._adviser.warns = on
        self._say(warns=on)

    def _on_know(self, token: int, ticket: str) -> None:
        if token == self._token:
            known = knowledge_data(self.match.replay, self.match.viewpoint, len(self.match.replay.moves))
            self.send({"kind": "knowledge", "ticket": ticket, **known})

    def _say(self, **news: object) -> None:
        self._coach = self._coach | {"token": self._token, **news}

    def _think(self, words: str, work: Iterator[None]) -> None:
        """A new scene cancels the job, so nothing that it would have said or played comes late."""

        def job() -> Iterator[None]:
            try:
                yield from work
            except Exception:
                self._say(thinking=None)
                raise

        self._say(thinking=words, warning=None)
        self._jobs.start("thinking", job())

    def _hinting(self) -> Iterator[None]:
        advice = yield from self._adviser.hinting(self.match.sight().view)
        self._say(thinking=None, hint=advice_data(advice, self.match.replay.names))

    def _checking(self, move: str) -> Iterator[None]:
        view = self.match.sight().view
        if refusal := view.why_not(move):
            raise refusal
        if blunder := (yield from self._adviser.objecting(view, view.game.move(move))):
            self._say(thinking=None, warning=decision_data(blunder, self.match.replay.names))
        else:
            self._make(move)

    def _bot_thinking(self) -> Iterator[None]:
        self._make((yield from self.match.choosing()))
