"""The page of the position editor on which a position becomes a lesson."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

from cardgames.core.events import flights
from cardgames.core.moves import Move
from cardgames.core.state import sight_of
from cardgames.replays.scenes import Flight, Frame, Kit, MoveParts, frame, kit, move_parts
from cardgames.support.errors import FileError
from cardgames.support.files import make_folder
from cardgames.support.text import sentence
from cardgames.teaching.lesson import Lesson
from widgets.editor.lesson import LessonDraft
from widgets.shared.choosing import Choices, ChoosingController, MoveChooser
from widgets.shared.controller import Download, request


class Typed(TypedDict):
    title: str
    text: str
    task: str
    hints: str


class Solution(TypedDict):
    """The table after the moves so far, each with the seat that made it, and the goals that they meet."""

    frame: Frame
    art: dict[str, str]
    flights: Sequence[Flight] | None
    choices: Choices | None
    status: str
    seat: str
    moves: list[tuple[str, MoveParts]]
    goals: list[str]


class MakerState(TypedDict):
    kit: Kit
    solution: Solution
    ticked: list[str]
    typed: Typed


class LessonMaker(ChoosingController[MakerState]):
    """Saves into `folder`, and never over a file that it did not write itself."""

    kind = "lesson_maker"

    def __init__(self, draft: LessonDraft, folder: Path) -> None:
        super().__init__()
        self._draft = draft
        self._folder = folder
        self._written: set[Path] = set()
        self._ticked: list[str] = []
        self._typed: Typed = {"title": "", "text": "", "task": "", "hints": ""}
        self._redraw()

    def start_from(self, draft: LessonDraft) -> None:
        """Go on with a changed position. The words stay, and so do the moves, as far as they are legal."""
        moves, self._draft = self._draft.trail.moves, draft
        for move in map(str, moves):
            if move not in draft.trail.state.legal_moves:
                self.tell(f"The solution stops before “{move}”, which this position does not allow.")
                break
            draft.play(move)
        self._redraw()

    def state(self) -> MakerState:
        return {"kit": self._kit, "solution": self._solution, "ticked": self._ticked, "typed": self._typed}

    def make(self, move: Move) -> None:
        self._draft.play(str(move))
        self._redraw(moved=True)

    @request()
    def undo(self) -> None:
        self._draft.undo()
        self._redraw()

    @request(anytime=True, quiet=True)
    def fill_in(self, typed: Typed, ticked: list[str]) -> None:
        self._typed, self._ticked = typed, ticked

    @request(anytime=True)
    def save(self) -> None:
        lesson = self._lesson()
        path = self._folder / _file_name(lesson)
        make_folder(self._folder)
        if path.exists() and path not in self._written:
            raise FileError(f"{path} is there already. Choose another title, or move that file away.")
        lesson.save(path)
        self._written.add(path)
        self.tell(f"Saved as {path}.")

    @request(anytime=True)
    def download(self) -> Download:
        lesson = self._lesson()
        return {"name": _file_name(lesson), "text": lesson.to_toml()}

    def _lesson(self) -> Lesson:
        goals = [goal for goal in self._ticked if goal in self._solution["goals"]]
        return self._draft.lesson(goals=goals, **self._typed)

    def _redraw(self, moved: bool = False) -> None:
        trail, art = self._draft.trail, dict[str, str]()
        sight = sight_of(trail.state)
        self.chooser = None if trail.state.is_over else MoveChooser(sight)
        self._kit = kit(trail.game)
        self._solution: Solution = {
            "frame": frame(sight, art),
            "art": art,
            "flights": flights(sight.events) if moved else None,
            "choices": self.chooser.choices() if self.chooser else None,
            "status": sentence(sight.status()),
            "seat": trail.seat,
            "moves": [
                (str(state.to_move), move_parts(move, {}))
                for state, move in zip(trail.states, trail.moves, strict=False)
            ],
            "goals": list(self._draft.goals()),
        }
        self.new_scene()


def _file_name(lesson: Lesson) -> str:
    letters = re.sub(r"\W+", "-", lesson.id).strip("-")[:60]
    return f"{letters or 'lesson'}.toml"
