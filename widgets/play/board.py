"""The table of a match, with the coach beside it. The browser gets only what one viewpoint may see."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import traitlets

from cardgames.coach.advice import Advice
from cardgames.coach.grading import Decision, Evaluation, evaluating, usual_rollouts
from cardgames.core.bots import Thinking
from cardgames.core.display.sight import Sight
from cardgames.core.moves import Move
from cardgames.core.seats import with_names
from cardgames.core.state import View
from cardgames.drawing.web import web_files
from cardgames.replays.match import Match
from cardgames.replays.replay import Replay
from cardgames.replays.saving import file_name, replay_text
from cardgames.replays.scenes import Data, frame, kit, line_data
from cardgames.replays.story import line_of
from cardgames.support.errors import FileError
from cardgames.support.text import sentence
from widgets.play.autosave import Autosave
from widgets.shared.choosing import BoardPanel, MoveChooser
from widgets.shared.coach_data import advice_data, decision_data, knowledge_data, mode_note
from widgets.shared.panel import static_files

_LOG_LINES = 60


class TableCoach:
    """It keeps its last evaluation, so that a hint and a warning in one position cost the thinking once."""

    def __init__(self) -> None:
        self.warns = False
        self._last: Evaluation | None = None

    def hinting(self, view: View) -> Thinking[Advice]:
        return (yield from self._evaluating(view)).advice

    def objecting(self, view: View, move: Move) -> Thinking[Decision | None]:
        """The grade of a legal move if it is a blunder, and otherwise None."""
        if len(view.legal_moves) == 1:
            return None
        evaluation = yield from self._evaluating(view)
        if not evaluation.is_suspect(move):
            return None
        decision = (yield from evaluation.checking(move)).graded(step=0)
        return decision if decision.grade == "blunder" else None

    def _evaluating(self, view: View) -> Thinking[Evaluation]:
        if self._last is None or self._last.advice.view != view:
            self._last = yield from evaluating(view, usual_rollouts(view.game))
        return self._last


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
            **self._ask(MoveChooser(sight) if match.is_deciding else None),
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
