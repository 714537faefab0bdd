"""The explorer's live chart and its downloads."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets
import plotly.graph_objects as go

from cardgames.analysis.plots.chart import Chart, Trace, plain
from cardgames.drawing.palette import NEUTRAL
from cardgames.drawing.web import web_files
from widgets.shared.panel import Panel, static_files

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
