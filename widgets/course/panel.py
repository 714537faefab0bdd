"""The panel that runs lessons and drills."""

from __future__ import annotations

from collections.abc import Sequence

import traitlets

from cardgames.drawing.web import web_files
from cardgames.replays.scenes import Data, kit
from cardgames.support.errors import OptionError
from cardgames.support.text import counted, quoted
from cardgames.teaching.courses import Lessons, Source, game_class, lessons
from cardgames.teaching.lesson import Lesson
from cardgames.teaching.progress import last_learner, remember_learner
from widgets.course.attempts import QuestSitting, QuizSitting
from widgets.course.controller import Session
from widgets.shared.choosing import spots_of
from widgets.shared.panel import Panel, static_files


class Course(Panel):
    """Learn by playing: the lessons of a game, of a folder, or of a list, and the game's drills.

    `only` picks a lesson or several by id, and shows them compactly. Progress is kept under the name
    `learner`, which is by default the one last typed into a panel.
    """

    _esm = web_files("dom.js", "table.js") + static_files(
        "shell.js",
        "inspector.js",
        "board.js",
        "course_words.js",
        "course_quiz.js",
        "course_bar.js",
        "course.js",
    )
    _css = web_files("panel.css") + static_files("inspector.css", "board.css", "course.css")
    _kit = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        source: Source | Lesson | Sequence[Lesson],
        *,
        only: str | Sequence[str] | None = None,
        learner: str | None = None,
    ) -> None:
        self._lessons = _chosen(_offered(source), only)
        self._is_compact = only is not None or isinstance(source, Lesson)
        self._remembers_name = learner is None
        drilled = None if self._is_compact else game_class(source)
        self._session = Session(self._lessons, last_learner() if learner is None else learner, drilled)
        self._token = 0
        self._table: Data = {}
        super().__init__()
        self._redraw()

    def _redraw(self, moved: bool = False) -> None:
        """Each new table has a new token. A click carries its table's token, so a stale one does nothing."""
        self._token += 1
        self._table = self._session.sitting.table_data() | {"token": self._token, "moved": moved}
        self._retell()

    def _retell(self) -> None:
        """Send new words, and leave the table and its picked cards alone."""
        sitting = self._session.sitting
        with self.hold_sync():
            self._kit = kit(sitting.lesson.game)
            self._scene = (
                self._table | self._session.data() | sitting.task_data() | {"compact": self._is_compact}
            )

    def _on_pick(self, token: int, picks: Sequence[Sequence[str]], ticket: str) -> None:
        if token == self._token and self._session.sitting.is_deciding:
            self.send({"kind": "verdict", "ticket": ticket, **self._session.sitting.preview(spots_of(picks))})

    def _on_act(self, token: int, verb: str, target: str | None, picks: Sequence[Sequence[str]]) -> None:
        sitting = self._session.sitting
        if token == self._token and sitting.is_deciding:
            if refusal := sitting.act(verb, target, spots_of(picks)):
                self.send({"kind": "refusal", "token": token, **refusal})
            else:
                self._redraw(moved=sitting.shown > 0)

    def _on_answer(self, token: int, given: Sequence[str]) -> None:
        sitting = self._session.sitting
        if token == self._token and isinstance(sitting, QuizSitting) and not sitting.is_solved:
            sitting.answer(given)
            self._redraw(moved=sitting.shown > 0)

    def _on_advance(self, token: int) -> None:
        if token == self._token and self._session.sitting.is_automatic:
            self._session.sitting.advance()
            self._redraw(moved=True)

    def _on_hint(self, token: int) -> None:
        if token == self._token:
            self._session.sitting.hint()
            self._retell()

    def _on_undo(self, token: int) -> None:
        if token == self._token and isinstance(self._session.sitting, QuestSitting):
            self._session.sitting.undo()
            self._redraw()

    def _on_retry(self, token: int) -> None:
        if token == self._token:
            self._session.retry()
            self._redraw()

    def _on_next(self, token: int) -> None:
        if token == self._token:
            self._session.go_on()
            self._redraw()

    def _on_open(self, index: int) -> None:
        self._session.open(index)
        self._redraw()

    def _on_drill(self, name: str) -> None:
        self._session.open_drill(name)
        self._redraw()

    def _on_rename(self, learner: str) -> None:
        self._session.rename(learner)
        self._redraw()
        if self._remembers_name:
            remember_learner(self._session.progress.learner)

    def _on_reset(self) -> None:
        self._session.reset()
        self._redraw()

    def _on_download(self) -> None:
        self._download(self._session.progress.path.name, self._session.progress.to_toml())

    def _static_html(self) -> str:
        # Always the first lesson: a saved notebook must not depend on anybody's progress.
        listed = self._lessons._repr_html_() if len(self._lessons) > 1 else ""
        return f"{self._lessons[0]._repr_html_()}<p><i>Run this cell to try it.</i></p>{listed}"

    def __repr__(self) -> str:
        first = self._lessons[0]
        what = first.title if len(self._lessons) == 1 else counted(len(self._lessons), "lesson")
        return f"<Course of {first.game.title}: {what}>"


def _offered(source: Source | Lesson | Sequence[Lesson]) -> Lessons:
    if isinstance(source, Lessons):
        return source
    if isinstance(source, Lesson):
        return Lessons("The list", [source])
    if isinstance(source, str) or not isinstance(source, Sequence):
        return lessons(source)
    listed = [lesson for lesson in source if isinstance(lesson, Lesson)]
    if len(listed) < len(source):
        raise OptionError(f"Course needs a game, a folder or a list of lessons, not {quoted(source)}.")
    return Lessons("The list", listed)


def _chosen(offered: Lessons, only: object) -> Lessons:
    if not offered:
        raise OptionError(str(offered))
    if only is None:
        return offered
    ids = [only] if isinstance(only, str) else only
    if not isinstance(ids, list | tuple) or not ids or not all(isinstance(name, str) for name in ids):
        raise OptionError(f"only must be a lesson's id, or a list of ids, not {quoted(only)}.")
    return Lessons("The list", [offered[name] for name in dict.fromkeys(ids)])
