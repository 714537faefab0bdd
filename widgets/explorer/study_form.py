"""The explorer's form for a new study."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import ipywidgets

from cardgames.analysis.archive import games_counted
from cardgames.analysis.blocks import Block
from cardgames.analysis.runner import Plan
from cardgames.analysis.studies import Study
from cardgames.core.game import Game
from cardgames.support.errors import OptionError
from cardgames.support.text import quoted
from widgets.shared.forms import GameForm, dropdown, row

_SIZES = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
_SLICE_SECONDS = 0.02


class StudyForm(ipywidgets.VBox):  # type: ignore[misc]  # ipywidgets has no types
    """Plays a study in slices, and hands it to `on_done`. Stopping keeps the games played so far."""

    def __init__(
        self, game: Game | None, run: Callable[[Iterator[None]], None], on_done: Callable[[Study], None]
    ) -> None:
        self.form = GameForm(game)
        self.size = dropdown("Games", [(f"{size:,}", size) for size in _SIZES], _SIZES.index(300))
        self.seed = ipywidgets.Text(
            description="Seed",
            placeholder="fresh",
            style={"description_width": "initial"},
            layout={"width": "170px"},
        )
        self.start = ipywidgets.Button(description="Run the study", button_style="primary")
        self.stop = ipywidgets.Button(
            description="Stop", tooltip="Stop, and keep the games played so far", disabled=True
        )
        self.bar = ipywidgets.IntProgress(layout={"visibility": "hidden", "width": "140px"})
        self.status = ipywidgets.Label()
        super().__init__([self.form, row(self.size, self.seed, self.start, self.stop, self.bar, self.status)])
        self._on_done = on_done
        self.start.on_click(lambda _: run(self._playing()))
        self.stop.on_click(lambda _: self._show_running(False))

    def _plan(self) -> Plan:
        typed = self.seed.value.strip()
        try:
            seed = int(typed) if typed else None
        except ValueError:
            raise OptionError(
                f"The seed must be a whole number, or empty for a fresh one, not {quoted(typed)}."
            ) from None
        return Plan.checked(self.form.game(), self.form.bots(), self.size.value, seed)

    def _playing(self) -> Iterator[None]:
        plan, done = self._plan(), 0
        blocks: list[Block] = []
        self.bar.value, self.bar.max = 0, 100
        self._show_running(True)
        try:
            for block, interrupted in plan.slices(_SLICE_SECONDS):
                blocks.append(block)
                done += len(block)
                if 100 * done // plan.games > self.bar.value or not self.status.value:
                    self.bar.value = 100 * done // plan.games
                    self.status.value = f"{done:,} of {games_counted(plan.games)}"
                yield
                if interrupted or self.stop.disabled:
                    break
        finally:
            self._show_running(False)
        self._on_done(Study(plan, blocks))

    def _show_running(self, is_running: bool) -> None:
        self.start.disabled, self.stop.disabled = is_running, not is_running
        self.bar.layout.visibility = "visible" if is_running else "hidden"
        self.status.value = ""
