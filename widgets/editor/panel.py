"""The panel for laying out a position by clicking, to inspect it, play it or make a lesson of it."""

from __future__ import annotations

import os
from collections.abc import Callable

import ipywidgets
import traitlets

from cardgames.core.bots import strongest_quick_bot
from cardgames.core.game import Game
from cardgames.core.state import State, sight_of
from cardgames.drawing.web import web_files
from cardgames.replays.match import PERSON
from cardgames.replays.scenes import Data, frame, kit
from cardgames.support.errors import OptionError
from cardgames.support.files import as_path
from cardgames.support.markup import escape
from cardgames.support.text import quoted
from widgets.editor.lesson import LessonDraft
from widgets.editor.lesson_panel import LessonMaker
from widgets.editor.position import Draft
from widgets.inspector.panel import MoveInspector
from widgets.play.panel import PlayTable
from widgets.shared.forms import GameForm, row
from widgets.shared.panel import Panel, PanelBox, static_files


class _Layout(Panel):
    """The box of cards, the places to put them in, and the table that they make."""

    _esm = web_files("dom.js", "table.js") + static_files("shell.js", "position_editor.js")
    _css = web_files("panel.css") + static_files("editor.css")
    _kit = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, draft: Draft, open_page: Callable[[str], None]) -> None:
        self.draft = draft
        self._open_page = open_page
        super().__init__(_kit=kit(draft.game), _scene=self._make_scene())

    def _make_scene(self) -> Data:
        if problem := self.draft.problem():
            return self.draft.data() | {"problem": problem}
        picture = sight_of(self.draft.state()).picture()
        return self.draft.data() | {"problem": "", "frame": frame(picture), "art": picture.art}

    def _on_add(self, place: str, card: str) -> None:
        self.draft.add(place, card)
        self._scene = self._make_scene()

    def _on_remove(self, place: str, index: int) -> None:
        self.draft.remove(place, index)
        self._scene = self._make_scene()

    def _on_set(self, place: str, value: object) -> None:
        self.draft.set(place, value)
        self._scene = self._make_scene()

    def _on_open(self, page: str) -> None:
        self._open_page(page)

    def _static_html(self) -> str:
        problem = self.draft.problem()
        return f"<p>{escape(problem)}</p>" if problem else sight_of(self.draft.state()).to_html()


class PositionEditor(PanelBox):
    """Lay out a position of a game, or change a state. Whatever you do not place is dealt.

    The result is `state`. It starts at the beginning of a turn. Lessons are saved in `folder`.
    """

    def __init__(
        self, game: Game | State | None = None, *, folder: str | os.PathLike[str] = "my-lessons"
    ) -> None:
        if not isinstance(game, Game | State | None):
            raise OptionError(
                f"PositionEditor needs a game, such as cg.RobinHood(), or a state, not {quoted(game)}."
            )
        self._folder = as_path(folder)
        super().__init__()
        self._form = GameForm(game.game if isinstance(game, State) else game, seats=False)
        self._layout = _Layout(Draft(game or self._form.game()), self._open_page)
        self._heading = row(self._form, self._button("Clear the table, for this game", self._start_again))
        self._page: ipywidgets.Widget | None = None
        self._show(self._heading, self._layout)

    @property
    def state(self) -> State:
        """The position as it is laid out. Raises PositionError while it is impossible."""
        return self._layout.draft.state()

    def _start_again(self) -> None:
        draft = Draft(self._form.game())
        self._discard(self._layout)
        self._layout = _Layout(draft, self._open_page)
        self._show(self._heading, self._layout)

    def _open_page(self, page: str) -> None:
        state = self.state
        panel: ipywidgets.Widget
        if page == "inspect":
            panel = MoveInspector(state, seat="all")
        elif page == "play":
            bot = strongest_quick_bot(state.game)
            panel = PlayTable(
                state, players=[PERSON if seat == state.to_move else bot for seat in state.game.seats]
            )
        else:
            panel = LessonMaker(LessonDraft(state, self._layout.draft.arguments()), self._folder)
        self._discard(self._page)
        self._page = ipywidgets.VBox([row(self._button("Back to the cards", self._close_page)), panel])
        self._show(self._page)

    def _close_page(self) -> None:
        self._discard(self._page)
        self._page = None
        self._show(self._heading, self._layout)

    def _static_html(self) -> str:
        return self._layout._static_html() + "<p><i>Run this cell to lay out the cards.</i></p>"

    def __repr__(self) -> str:
        return f"<PositionEditor of {self._layout.draft.game.title}>"
