"""The table of a match: it sends the browser what one viewpoint may see, and takes the clicks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import traitlets

from cardgames.core.errors import FileError, IllegalMove
from cardgames.core.sight import Sight
from cardgames.core.words import sentence
from cardgames.drawing.web import web_files
from cardgames.replays.replay import Replay
from cardgames.replays.scenes import Data, frame, kit, line_data
from cardgames.replays.story import line_of
from cardgames.replays.writing import replay_text
from widgets.autosaves import Autosave
from widgets.deciding import Decision
from widgets.inspecting import spots_of
from widgets.match import Match
from widgets.panel import Panel, static_files

_LOG_LINES = 60


class MatchBoard(Panel):
    """Every scene has a new token. A click carries its scene's token, so a stale one does nothing."""

    _esm = web_files("dom.js", "table.js") + static_files(
        "shell.js", "inspector.js", "board.js", "clock.js", "match.js"
    )
    _css = web_files("panel.css", "stepper.css") + static_files("inspector.css", "board.css")
    _kit = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, match: Match, autosave: Autosave, leave: Callable[[str], None]) -> None:
        """`leave` is called with "new" or "review" when the person wants another page."""
        self.match = match
        self._autosave = autosave
        self._leave = leave
        self._token = 0
        self._decision: Decision | None = None
        super().__init__(_kit=kit(match.replay.game), _scene=self._make_scene(moved=False))

    def keep(self, annotated: Replay) -> None:
        """Take over the comments and branches that were added to this game elsewhere."""
        self.match.replay = annotated
        self._changed(moved=False)

    def _make_scene(self, moved: bool) -> Data:
        match, replay, sight = self.match, self.match.replay, self.match.sight()
        self._token += 1
        self._decision = Decision(sight) if match.is_deciding else None
        picture = sight.picture()
        steps = range(len(replay.states))[-_LOG_LINES:]
        clock = replay.game.referee.clock
        mover = match.state.to_move
        return {
            "token": self._token,
            "frame": frame(picture),
            "art": picture.art,
            "moved": moved,
            "log": [
                line_data(line_of(replay.states, step, match.viewpoint, replay.names)) | {"step": step}
                for step in steps
            ],
            "status": sentence(sight.status()),
            "decision": self._decision and self._decision.data(),
            "cover": replay.names.get(mover, mover) if mover and match.is_covered else None,
            "automatic": match.is_automatic,
            "seconds": clock[0] if clock else None,
            "can_undo": match.can_undo,
            "forced": match.plays_forced_moves if len(match.people) == 1 else None,
            "final": _final_data(sight, replay.seed) if match.state.is_over else None,
        }

    def _redraw(self, moved: bool = False) -> None:
        self._jobs.cancel()
        self._scene = self._make_scene(moved)

    def _changed(self, moved: bool = True) -> None:
        self._redraw(moved)
        # Until a person has moved there is nothing to lose, and running a notebook should leave no files.
        if self.match.can_undo or self._autosave.path:
            try:
                self._autosave.save(self.match.replay)
            except FileError as error:
                self.error = f"The game goes on, but it is not being saved. Download it to keep it. {error}"

    def _deciding(self, token: int) -> Decision | None:
        return self._decision if token == self._token else None

    def _on_pick(self, token: int, picks: Sequence[Sequence[str]], ticket: str) -> None:
        if decision := self._deciding(token):
            self.send({"kind": "verdict", "ticket": ticket, **decision.preview(spots_of(picks))})

    def _on_act(self, token: int, verb: str, target: str | None, picks: Sequence[Sequence[str]]) -> None:
        if decision := self._deciding(token):
            spots = spots_of(picks)
            try:
                move = decision.move(verb, target, spots)
            except IllegalMove as refusal:
                self.send({"kind": "refusal", "token": token, **decision.refusal_data(refusal, spots)})
            else:
                self._on_play(token, str(move))

    def _on_play(self, token: int, move: str) -> None:
        if self._deciding(token):
            self.match.play(move)
            self._changed()

    def _on_time_up(self, token: int) -> None:
        if clock := self.match.replay.game.referee.clock:
            self._on_play(token, clock[1])

    def _on_advance(self, token: int) -> None:
        if token == self._token and self.match.is_automatic:
            self.match.advance()
            self._changed()

    def _on_uncover(self, token: int) -> None:
        if token == self._token:
            self.match.uncover()
            self._redraw()

    def _on_undo(self, token: int) -> None:
        if token == self._token:
            self.match.undo()
            self._changed(moved=False)

    def _on_forced(self, played: bool) -> None:
        self.match.plays_forced_moves = played
        self._redraw()

    def _on_download(self) -> None:
        self._download(
            f"{self.match.replay.game.title.lower().replace(' ', '-')}.toml", replay_text(self.match.replay)
        )

    def _on_leave(self, page: str) -> None:
        self._leave(page)

    def _static_html(self) -> str:
        return self.match.sight().to_html()


def _final_data(sight: Sight[Any], seed: int | None) -> Data:
    game = sight.view.game
    rows = [
        {
            "name": sight.title(seat),
            "parts": list(game.presenter.tally(sight, seat)),
            "score": sight.scores[seat],
            "won": seat in sight.view.winners,
        }
        for seat in game.seats
    ]
    return {"rows": rows, "seed": None if seed is None else str(seed)}
