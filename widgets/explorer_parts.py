"""The explorer's smaller widgets: its live chart, its downloads and its form for a new study."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import anywidget
import ipywidgets
import plotly.graph_objects as go

from cardgames.analysis.blocks import Block
from cardgames.analysis.charts import Chart, Trace, plain
from cardgames.analysis.plans import Plan
from cardgames.analysis.studies import Study, games_counted
from cardgames.core.errors import OptionError
from cardgames.core.game import Game
from cardgames.core.words import quoted
from cardgames.drawing.palette import NEUTRAL
from cardgames.drawing.web import web_files
from widgets.game_form import GameForm, dropdown, row
from widgets.panel import Panel, static_files

_SIZES = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
_SLICE_SECONDS = 0.02
_CLICK_REACH = 40


class _Figure(go.FigureWidget):  # type: ignore[misc]  # plotly has no types
    # As a watched file, the script would keep every figure alive for as long as the kernel runs.
    _esm = str(go.FigureWidget._esm)

    def _send_relayout_msg(self, layout_data: dict[str, Any], source_view_id: str | None = None) -> None:
        # Given a height alone, plotly.js pins the width too, and the figure no longer follows its panel.
        unpinned = {**layout_data, "width": None} if "height" in layout_data else layout_data
        super()._send_relayout_msg(unpinned, source_view_id)


class LiveChart:
    """One figure for all charts, because each FigureWidget sends the browser its own copy of plotly."""

    def __init__(self, on_click: Callable[[Trace, int], None]) -> None:
        self.widget = _Figure(layout={"template": {}})
        self.widget._config = {"responsive": True, "displaylogo": False}
        self.box = ipywidgets.VBox([self.widget, _Fitter()], layout={"max_width": "1300px"})
        self.chart: Chart | None = None
        self._on_click = on_click

    def draw(self, chart: Chart, cursor: float | None) -> None:
        self.chart = chart
        self.widget.data = ()
        # A shape cannot be taken off a live figure reliably, so the cursor is always there, and first.
        shapes = [_cursor(cursor), *chart.shapes]
        self.widget.layout = {**chart.layout(), "shapes": shapes, "hoverdistance": _CLICK_REACH}
        self.widget.add_traces(chart.traces)
        for trace in self.widget.data:
            trace.on_click(self._clicked)
        # Only this stores the whole figure for a view that opens later, and a box never calls it.
        self.widget._repr_mimebundle_()

    def wait(self, reason: str) -> None:
        """Say why there is no chart."""
        self.draw(Chart("", plain(reason), {"visible": False}, {"visible": False}), None)

    def move_cursor(self, place: float | None) -> None:
        if self.chart is not None:
            self.widget.plotly_relayout(
                {f"shapes[0].{key}": _cursor(place)[key] for key in ("x0", "x1", "visible")}
            )

    def _clicked(self, trace: Any, points: Any, _device: object) -> None:
        # Every trace hears of every click, even after one of them has had the chart redrawn.
        if points.point_inds and self.chart is not None and any(trace is shown for shown in self.widget.data):
            self._on_click(self.chart.traces[points.trace_index], points.point_inds[0])


class _Fitter(anywidget.AnyWidget):
    """Keeps the figure beside it as wide as their box."""

    _esm = static_files("explorer_fitter.js")


def _cursor(place: float | None) -> dict[str, Any]:
    ends = {"x0": place or 0, "x1": place or 0, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", **ends, "visible": place is not None, "line": {"color": NEUTRAL, "width": 2.5}}


class Downloads(Panel):
    """Buttons that save a file. `make` turns a button's name into the file's name and text."""

    _esm = web_files("dom.js") + static_files("shell.js", "explorer_downloads.js")
    _css = web_files("panel.css")

    def __init__(self, make: Callable[[str], tuple[str, str]]) -> None:
        super().__init__()
        self._make = make

    def _on_download(self, what: str) -> None:
        self._download(*self._make(what))

    def _static_html(self) -> str:
        return ""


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
