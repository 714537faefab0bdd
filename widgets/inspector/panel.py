"""The panel that explains the legal moves of one position."""

from __future__ import annotations

from collections.abc import Sequence

import traitlets

from cardgames.core.state import State, View, sight_of, sight_of_view
from cardgames.drawing.web import web_files
from cardgames.replays.scenes import kit
from cardgames.support.errors import OptionError
from cardgames.support.text import quoted
from widgets.shared.choosing import inspected_frame, inspection_html, verdict_data
from widgets.shared.panel import Panel, static_files


class MoveInspector(Panel):
    """The table beside its legal moves. Point at a move to see what it would do, or pick cards to test them.

    A state is shown as the seat to move sees it, or with every card face up for `seat="all"`.
    A view is shown as it is.
    """

    _esm = web_files("dom.js", "table.js") + static_files("shell.js", "inspector.js", "move_inspector.js")
    _css = web_files("panel.css") + static_files("inspector.css")
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, state: State | View, *, seat: str | None = "to move") -> None:
        if isinstance(state, View):
            sight = sight_of_view(state)
        elif isinstance(state, State):
            sight = sight_of(state, state.to_move if seat == "to move" else seat)
        else:
            raise OptionError(
                f"MoveInspector needs a state, such as game.deal(), or a view, not {quoted(state)}."
            )
        self._sight = sight
        parts = kit(state.game)
        super().__init__(_scene={"kit": parts, "frame": inspected_frame(sight, parts["art"])})

    def _on_pick(self, picks: Sequence[Sequence[str]], ticket: str) -> None:
        self.send({"kind": "verdict", "ticket": ticket, "finding": verdict_data(self._sight, picks)})

    def _static_html(self) -> str:
        return self._sight.to_html() + inspection_html(self._sight)

    def __repr__(self) -> str:
        return f"<MoveInspector of {self._sight.view.game.title}: {self._sight.status()}>"
