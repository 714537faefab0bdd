"""The page of the position editor on which a position becomes a lesson."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import traitlets

from cardgames.core.events import flights
from cardgames.core.state import sight_of
from cardgames.drawing.web import web_files
from cardgames.replays.scenes import Data, frame, kit
from cardgames.support.errors import FileError
from cardgames.support.files import make_folder
from cardgames.support.text import sentence
from cardgames.teaching.lesson import Lesson
from widgets.editor.lesson import LessonDraft
from widgets.shared.choosing import BoardPanel, MoveChooser
from widgets.shared.panel import static_files


class LessonMaker(BoardPanel):
    """Saves into `folder`, and never over a file that it did not write itself."""

    _esm = web_files("dom.js", "table.js") + static_files(
        "shell.js", "inspector.js", "board.js", "lesson_maker.js"
    )
    _css = web_files("panel.css") + static_files("inspector.css", "board.css", "editor.css")
    _kit = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, draft: LessonDraft, folder: Path) -> None:
        self._draft = draft
        self._folder = folder
        self._written: set[Path] = set()
        super().__init__(_kit=kit(draft.trail.game), _scene=self._make_scene(moved=False))

    def _make_scene(self, moved: bool) -> Data:
        trail = self._draft.trail
        sight = sight_of(trail.state)
        picture = sight.picture()
        return {
            **self._ask(None if trail.state.is_over else MoveChooser(sight)),
            "frame": frame(picture),
            "art": picture.art,
            "flights": flights(sight.events) if moved else None,
            "status": sentence(sight.status()),
            "seat": trail.seat,
            "moves": [
                f"{state.to_move}: {move}" for state, move in zip(trail.states, trail.moves, strict=False)
            ],
            "goals": list(self._draft.goals()),
        }

    def _play(self, move: str) -> None:
        self._draft.play(move)
        self._scene = self._make_scene(moved=True)

    def _on_undo(self) -> None:
        self._draft.undo()
        self._scene = self._make_scene(moved=False)

    def _on_save(self, goals: Sequence[str], **typed: Any) -> None:
        lesson = self._draft.lesson(goals=goals, **typed)
        path = self._folder / _file_name(lesson)
        make_folder(self._folder)
        if path.exists() and path not in self._written:
            raise FileError(f"{path} is there already. Choose another title, or move that file away.")
        lesson.save(path)
        self._written.add(path)
        self.send({"kind": "saved", "text": f"Saved as {path}."})

    def _on_download(self, goals: Sequence[str], **typed: Any) -> None:
        lesson = self._draft.lesson(goals=goals, **typed)
        self._download(_file_name(lesson), lesson.to_toml())

    def _static_html(self) -> str:
        return sight_of(self._draft.trail.state).to_html()


def _file_name(lesson: Lesson) -> str:
    letters = re.sub(r"\W+", "-", lesson.id).strip("-")[:60]
    return f"{letters or 'lesson'}.toml"
