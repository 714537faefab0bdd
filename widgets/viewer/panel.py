"""The panel that steps through a game."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any

import traitlets

from cardgames.coach.reviews import Review
from cardgames.core.display.sight import STATIC_WIDTH
from cardgames.core.seats import ALL, checked_viewpoint
from cardgames.core.state import State
from cardgames.drawing.palette import NEUTRAL
from cardgames.drawing.web import web_files
from cardgames.replays.export import replay_page
from cardgames.replays.loading import load
from cardgames.replays.replay import Replay
from cardgames.replays.saving import file_name, replay_text
from cardgames.replays.scenes import kit
from cardgames.replays.story import story, timeline
from cardgames.support.arguments import checked_step
from cardgames.support.errors import OptionError
from cardgames.support.markup import escape
from cardgames.support.text import quoted
from widgets.shared.choosing import verdict_data
from widgets.shared.coach_data import knowledge_data, mode_note
from widgets.shared.jobs import Jobs
from widgets.shared.panel import Panel, static_files
from widgets.viewer.controller import Viewing
from widgets.viewer.review import Reviewer

Shown = Replay | Review | str | os.PathLike[str]

_FIRST_FRAMES = range(-1, 5)  # around the step; the script asks for more once it has painted


class ReplayViewer(Panel):
    """Step through a replay or a saved game, with every move explained and the legal moves beside it.

    `step` and `seat` (a seat, None for a spectator, or "all") can be read, set and observed.
    `state` is the position on show, and `replay` the game with any comments and branches added here.
    Given a review from `cg.review`, it shows that game with the coach's grades.
    """

    _esm = web_files("dom.js", "table.js", "timeline.js", "stepper.js") + static_files(
        "shell.js", "inspector.js", "coach.js", "coach_review.js", "replay_viewer.js"
    )
    _css = web_files("panel.css", "stepper.css") + static_files("inspector.css", "coach.css")

    step = traitlets.Any(0).tag(sync=True)
    seat = traitlets.Any(ALL)
    _scene = traitlets.Dict().tag(sync=True)
    _redeal_report = traitlets.Unicode().tag(sync=True)
    _review = traitlets.Dict().tag(sync=True)
    _retry = traitlets.Dict().tag(sync=True)
    _mode_note = traitlets.Unicode().tag(sync=True)

    def __init__(self, replay: Shown, *, step: int = 0, seat: str | None = ALL) -> None:
        opened = _opened(replay)
        self._viewing = Viewing(opened, checked_viewpoint(seat, opened.game.seats))
        self._edition = 0
        step = self._checked_step(step)
        super().__init__(
            step=step, seat=self._viewing.viewpoint, _scene=self._make_scene(step), _mode_note=mode_note()
        )
        self.observe(self._change_viewpoint, "seat")
        self._reviewer = Reviewer(
            Jobs(self._showing_errors), lambda name, data: setattr(self, f"_{name}", data)
        )
        self._reviewer.show(replay if isinstance(replay, Review) else None)

    @property
    def replay(self) -> Replay:
        """The game, with the comments and branches that were added in the panel."""
        return self._viewing.replay

    @property
    def state(self) -> State:
        """The position on show, to carry on from in code."""
        return self._viewing.line.states[self._checked_step(self.step)]

    def show(self, replay: Shown, *, step: int = 0) -> None:
        """Show another game in this panel."""
        opened = _opened(replay)
        step = checked_step(step, len(opened.states))
        kept = self.seat if self.seat in (None, *opened.game.seats) else ALL
        self._viewing = Viewing(opened, kept)
        self.seat = kept
        self._redraw(step)
        self._reviewer.show(replay if isinstance(replay, Review) else None)

    def close(self) -> None:
        """Stop the panel's work, and free it in the kernel and the browser."""
        if getattr(self, "comm", None) is not None:
            self._reviewer.stop()
        super().close()

    def _checked_step(self, step: object) -> int:
        return checked_step(step, len(self._viewing.line.states))

    @traitlets.validate("step")
    def _validate_step(self, proposal: Any) -> int:
        return self._checked_step(proposal.value)

    @traitlets.validate("seat")
    def _validate_seat(self, proposal: Any) -> str | None:
        return checked_viewpoint(proposal.value, self.replay.game.seats)

    def _change_viewpoint(self, _change: object) -> None:
        if self.seat != self._viewing.viewpoint:
            self._viewing.viewpoint = self.seat
            self._redraw(self.step)

    def _make_scene(self, step: int) -> dict[str, Any]:
        """Frames are asked for by edition, so that late ones of another line or viewpoint are dropped."""
        self._edition += 1
        nearby = self._viewing.frames(step + offset for offset in _FIRST_FRAMES)
        return {
            "edition": self._edition,
            "kit": kit(self.replay.game),
            "story": self._viewing.story(),
            **nearby,
        }

    def _redraw(self, step: int) -> None:
        self._jobs.cancel()
        step = min(step, len(self._viewing.line.moves))
        with self.hold_sync():
            self._scene, self._redeal_report, self.step = self._make_scene(step), "", step

    def _on_frames(self, edition: int, steps: Sequence[int]) -> None:
        if edition == self._edition:
            self.send({"kind": "frames", "edition": edition, **self._viewing.frames(steps)})

    def _on_pick(self, step: int, picks: Sequence[Sequence[str]], ticket: str) -> None:
        self.send(
            {"kind": "verdict", "ticket": ticket, "finding": verdict_data(self._viewing.sight(step), picks)}
        )

    def _on_seat(self, seat: str | None) -> None:
        self.seat = seat

    def _on_line(self, branch: int | None) -> None:
        self._viewing.branch = branch
        self._redraw(self.step if branch is None else self.replay.branches[branch].step + 1)

    def _on_comment(self, step: int, text: str) -> None:
        self._viewing.comment(step, text.strip())
        self._redraw(self.step)

    def _on_take_over(self, edition: int, step: int, move: str) -> None:
        if edition == self._edition:
            self._redraw(self._viewing.take_over(step, move))

    def _on_finish(self) -> None:
        self._viewing.finish()
        self._redraw(self.step)

    def _on_delete(self, edition: int) -> None:
        if edition == self._edition and self._viewing.branch is not None:
            fork = self.replay.branches[self._viewing.branch].step
            self._viewing.delete_branch()
            self._redraw(fork)

    def _on_redeal(self) -> None:
        self._jobs.start("redeal", self._redealing())

    def _redealing(self) -> Iterator[None]:
        for report in self._viewing.redeal():
            self._redeal_report = report or self._redeal_report
            yield

    def _on_know(self, edition: int, step: int, ticket: str) -> None:
        """Where every card is on show, it is the knowledge of the seat to move."""
        if edition == self._edition:
            line = self._viewing.line
            seat = line.states[step].to_move if self.seat == ALL else self.seat
            self.send({"kind": "knowledge", "ticket": ticket, **knowledge_data(line, seat, step)})

    def _on_review(self, seat: str | None) -> None:
        if seat is None:
            self._reviewer.show(None)
        else:
            self._reviewer.start(self.replay, seat)

    def _on_try_again(self, step: int) -> None:
        """The position comes back as the seat saw it."""
        self._viewing.viewpoint, self._viewing.branch = self._reviewer.invite(step), None
        self.seat = self._viewing.viewpoint
        self._redraw(step - 1)

    def _on_retry(self, step: int, move: str) -> None:
        self._reviewer.retry(step, move)

    def _on_download(self, form: str) -> None:
        if form == "page":
            self._download(file_name(self.replay, "html"), replay_page(self._viewing.line, self.seat))
        else:
            self._download(file_name(self.replay, "toml"), replay_text(self.replay))

    def _static_html(self) -> str:
        line, step = self._viewing.line, self.step
        lines = story(line.states, self.seat, line.names)
        table = self._viewing.sight(step).picture().to_html(STATIC_WIDTH)
        comment = f"<p><i>{escape(line.comments[step])}</i></p>" if step in line.comments else ""
        told = f"<p><b>Step {step} of {len(line.moves)}.</b> {escape(lines[step].sentence)}</p>{comment}"
        scores = timeline(line.states, self.seat, lines, NEUTRAL).to_html(STATIC_WIDTH)
        return table + told + scores + (review._repr_html_() if (review := self._reviewer.review) else "")

    def __repr__(self) -> str:
        return (
            f"<ReplayViewer of {self.replay.game.title}: step {self.step} of {len(self._viewing.line.moves)}>"
        )


def begin_review(viewer: ReplayViewer, seat: str) -> None:
    """As if the panel's Review button had been pressed."""
    viewer._on_review(seat)


def _opened(replay: object) -> Replay:
    if isinstance(replay, str | os.PathLike):
        return load(replay)
    if isinstance(replay, Review):
        return replay.replay
    if not isinstance(replay, Replay):
        raise OptionError(
            f"ReplayViewer needs a replay, such as cg.play(game), or a file's name, not {quoted(replay)}."
        )
    return replay
