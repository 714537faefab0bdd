"""The table of a match: it sends the browser what one viewpoint may see, and takes the clicks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import traitlets

from cardgames.core.errors import FileError
from cardgames.core.moves import Move
from cardgames.core.seats import with_names
from cardgames.core.sight import Sight
from cardgames.core.words import sentence
from cardgames.replays.replay import Replay
from cardgames.replays.scenes import Data, frame, kit, line_data
from cardgames.replays.story import line_of
from cardgames.replays.writing import file_name, replay_text
from widgets.autosaves import Autosave
from widgets.board_panel import BoardPanel
from widgets.deciding import Decision
from widgets.match import Match

_LOG_LINES = 60


class MatchBoard(BoardPanel):
    """The game itself. `CoachedBoard` adds the coach, and the scripts that draw both."""

    _kit = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(
        self, match: Match, autosave: Autosave, leave: Callable[[str, str | None], None], **traits: Any
    ) -> None:
        """`leave` is called with "new" or "review", and any seat to grade, to turn to another page."""
        self.match = match
        self._autosave = autosave
        self._leave = leave
        super().__init__(_kit=kit(match.replay.game), _scene=self._make_scene(moved=False), **traits)

    def keep(self, annotated: Replay) -> None:
        """Take over the comments and branches that were added to this game elsewhere."""
        self.match.replay = annotated
        self._changed(moved=False)

    def _make_scene(self, moved: bool) -> Data:
        match, replay, sight = self.match, self.match.replay, self.match.sight()
        picture = sight.picture()
        steps = range(len(replay.states))[-_LOG_LINES:]
        clock = replay.game.referee.clock
        mover = match.state.to_move
        return {
            **self._ask(Decision(sight) if match.is_deciding else None),
            "frame": frame(picture),
            "art": picture.art,
            "moved": moved,
            "log": [
                line_data(line_of(replay.states, step, match.viewpoint, replay.names)) | {"step": step}
                for step in steps
            ],
            "status": sentence(sight.status()),
            "cover": replay.names.get(mover, mover) if mover and match.is_covered else None,
            "automatic": match.is_automatic,
            "seconds": clock[0] if clock else None,
            "can_undo": match.can_undo,
            "forced": match.plays_forced_moves if len(match.people) == 1 else None,
            "final": _final_data(sight, replay.seed, match.people) if match.state.is_over else None,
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

    def _play(self, move: str) -> None:
        self._make(move)

    def _make(self, move: Move | str) -> None:
        self.match.play(move)
        self._changed()

    def _on_play(self, token: int, move: str) -> None:
        if self._deciding(token):
            self._play(move)

    def _on_time_up(self, token: int) -> None:
        if self._deciding(token) and (clock := self.match.replay.game.referee.clock):
            self._make(clock[1])

    def _on_advance(self, token: int) -> None:
        if token == self._token and self.match.is_automatic:
            self._advance()

    def _advance(self) -> None:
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
        self._download(file_name(self.match.replay, "toml"), replay_text(self.match.replay))

    def _on_leave(self, page: str, seat: str | None = None) -> None:
        self._leave(page, seat)

    def _static_html(self) -> str:
        return self.match.sight().to_html()


def _final_data(sight: Sight[Any], seed: int | None, people: Sequence[str]) -> Data:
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
    reviews = [
        (seat, "Review my moves" if len(people) == 1 else with_names(f"Review {seat}'s moves", sight.names))
        for seat in people or game.seats
    ]
    return {"rows": rows, "reviews": reviews, "seed": None if seed is None else str(seed)}
