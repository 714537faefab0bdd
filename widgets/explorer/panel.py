"""The panel that leads from a chart of many games into any one of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import ipywidgets
import pandas as pd

from cardgames.analysis.archive import Played, archive_of, games_counted
from cardgames.analysis.frames import scores, spreadsheet_text
from cardgames.analysis.plots.chart import Trace
from cardgames.analysis.selection import GROUPINGS
from cardgames.analysis.studies import Study
from cardgames.support.arguments import checked_step, whole_number
from cardgames.support.errors import OptionError
from cardgames.support.markup import escape
from cardgames.support.text import counted
from widgets.explorer.chart import Downloads, LiveChart
from widgets.explorer.controller import CHARTS, GROUPED, LINES, OVER_TIME, Exploring
from widgets.explorer.games import ORDERS, Source, descriptions, opened
from widgets.explorer.study_form import StudyForm
from widgets.shared.forms import dropdown, row
from widgets.shared.panel import PanelBox
from widgets.viewer.panel import ReplayViewer

_GAMES_LISTED = 100
_HINT = "Click a line, a point or a bar, or choose from the list, to open the game behind it."
_PROSE = "line-height:1.5;overflow-wrap:anywhere"


class ScoreExplorer(PanelBox):
    """Chart a study, a tournament, a list of replays or a folder of saved games, and open any game in it.

    Without games, it starts at its form for a new study. `study` is the study on show, if it is one;
    `frame` has the results that pass the filter; `viewer` is the ReplayViewer, once a game is open.
    """

    def __init__(self, games: Source | None = None) -> None:
        source = opened(games)
        super().__init__()
        self.study: Study | None = None
        self.viewer: ReplayViewer | None = None
        self._exploring: Exploring | None = None
        self._is_filling = False
        self._heading = ipywidgets.HTML()
        self._problems = source.problems
        self._controls = {
            "kind": dropdown("Chart", [(kind, kind) for kind in CHARTS]),
            "by": dropdown("Group by", [(by, by) for by in GROUPINGS]),
            "x": dropdown("Along", [("turns", "turn"), ("share of the game", "share")]),
            "filter": dropdown("Show", [("", "")]),
            "order": dropdown("Sort by", [(order, order) for order in ORDERS]),
        }
        self._chart = LiveChart(self._click)
        self._list = ipywidgets.Select(rows=5, layout={"width": "auto"})
        self._jump = ipywidgets.BoundedIntText(
            description="Open game", style={"description_width": "initial"}, layout={"width": "160px"}
        )
        self._caption = ipywidgets.HTML()
        self._form = StudyForm(
            source.archive.rules(0) if source.archive else None, self._start_study, self._show_study
        )
        kind, by, x, keep, order = self._controls.values()
        self._body = ipywidgets.VBox(
            [
                row(kind, by, x),
                self._chart.box,
                row(keep, order, self._jump),
                self._list,
                Downloads(self._file),
                self._caption,
            ],
            layout={"display": "none"},
        )
        self._folded = ipywidgets.Accordion([self._form], titles=["Run a new study"])
        self._show(self._heading, self._folded, self._body)

        for name, control in self._controls.items():
            control.observe(lambda change, name=name: self._choose(name, change.new), "value")
        for picker in (self._list, self._jump):
            picker.observe(self._pick, "value")
        if isinstance(games, Study):
            self._form.form.set_game(games.game, games.bots)
        if source.archive is None:
            self._folded.selected_index = 0
            self._head("There are no games to show yet.")
        else:
            self._explore(Exploring(source.archive, source.files), games)

    @property
    def frame(self) -> pd.DataFrame:
        """What the download holds: a row for each seat of each game that passes the filter, in order."""
        return self._current().frame()

    def open_game(self, game: int, *, step: int = 0) -> None:
        """Show the game with this number in the viewer, at a step."""
        exploring = self._current()
        number = whole_number("The game's number", game, 0, len(exploring.archive) - 1)
        if self.viewer is not None and number == exploring.number:
            self.viewer.step = step
            return
        step = checked_step(step, int(exploring.archive.outcomes["moves"][number]) + 1)
        replay = exploring.open(number)
        if self.viewer is None:
            self.viewer = ReplayViewer(replay, step=step)
            self.viewer.observe(self._follow_the_viewer, "step")
            self._show(self._heading, self._folded, self._body, self.viewer)
        else:
            self.viewer.show(replay, step=step)
        self._fill_list()
        if exploring.kind in OVER_TIME:
            self._redraw()

    def _current(self) -> Exploring:
        if self._exploring is None:
            raise OptionError("There are no games in this explorer yet. Run a study first.")
        return self._exploring

    def _start_study(self, job: Iterator[None]) -> None:
        self.error = ""
        self._jobs.start("study", job)

    def _show_study(self, study: Study) -> None:
        exploring = Exploring(archive_of(study))
        self._problems = ()
        self._discard(self.viewer)
        self.viewer = None
        self._explore(exploring, study)

    def _explore(self, exploring: Exploring, games: object) -> None:
        self._exploring, self.study = exploring, games if isinstance(games, Study) else None
        self._head(games._summary() if isinstance(games, Played) else exploring.archive.counted())
        self._is_filling = True
        self._controls["filter"].options = [
            (f"{name} ({len(kept):,})", name) for name, kept in exploring.filters.items()
        ]
        for name, control in self._controls.items():
            control.value = getattr(exploring, name)
        self._jump.max, self._jump.value = len(exploring.archive) - 1, 0
        self._is_filling = False
        self._body.layout.display = None
        self._fill_list()
        self._redraw()
        if len(exploring.archive) == 1:
            self.open_game(0)

    def _head(self, summary: str) -> None:
        problems = "".join(
            f"<li><b>{escape(name)}</b>: {escape(reason)}</li>" for name, reason in self._problems
        )
        unread = f"<br>{counted(len(self._problems), 'file')} could not be opened:" if problems else ""
        listed = (
            f'<ul style="max-height:9em;overflow:auto;margin:0 0 6px">{problems}</ul>' if problems else ""
        )
        self._heading.value = f'<div style="{_PROSE}"><b>{escape(summary)}</b>{unread}{listed}</div>'

    def _choose(self, name: str, value: str) -> None:
        if self._is_filling:
            return
        with self._answering():
            exploring = self._current()
            setattr(exploring, name, value)
            if name in ("filter", "order"):
                self._fill_list()
            if name != "order" or exploring.kind == LINES:
                self._redraw()

    def _fill_list(self) -> None:
        exploring = self._current()
        numbers, current = exploring.ordered()[:_GAMES_LISTED].tolist(), exploring.number
        if current is not None and current not in numbers:
            numbers.append(current)
        described = dict(zip(numbers, descriptions(exploring.archive, numbers, exploring.files), strict=True))
        self._is_filling = True
        self._list.options = [(words, number) for number, words in described.items()]
        self._list.value, self._jump.value = current, current or 0
        self._is_filling = False
        caption = _HINT if current is None else f"<b>{escape(described[current])}</b>"
        self._caption.value = f'<div style="{_PROSE}">{caption}</div>'

    def _redraw(self) -> None:
        exploring = self._current()
        self._controls["by"].disabled = exploring.kind not in GROUPED
        self._controls["x"].disabled = exploring.kind not in OVER_TIME
        preparation = exploring.preparation()
        self._jobs.cancel("chart")
        if next(preparation, None) is None:
            self._draw()
        else:
            self._chart.wait("Playing the games again, to count their points…")
            self._jobs.start("chart", self._drawing(preparation))

    def _drawing(self, preparation: Iterator[object]) -> Iterator[object]:
        yield from preparation
        self._draw()

    def _draw(self) -> None:
        try:
            self._chart.draw(self._current().chart(), self._cursor())
        except OptionError as error:
            self._chart.wait(str(error))  # the last chart must not stand under the new choices

    def _cursor(self) -> float | None:
        return None if self.viewer is None else self._current().cursor(self.viewer.step)

    def _follow_the_viewer(self, _change: object) -> None:
        with self._showing_errors():
            self._chart.move_cursor(self._cursor())

    def _click(self, trace: Trace, point: int) -> None:
        with self._answering():
            if target := self._current().behind(trace, point):
                self.open_game(target[0], step=target[1])

    def _pick(self, change: Any) -> None:
        if not self._is_filling and change.new is not None:
            with self._answering():
                self.open_game(change.new)

    def _file(self, what: str) -> tuple[str, str]:
        exploring = self._current()
        if what == "results":
            return "results.csv", spreadsheet_text(exploring.frame())
        if exploring.number is None:
            raise OptionError("Open a game first: click the chart, or choose from the list.")
        frame = scores(exploring.open(exploring.number)).assign(game=exploring.number)
        return f"scores-of-game-{exploring.number}.csv", spreadsheet_text(frame)

    def _static_html(self) -> str:
        chart = self._chart.chart
        picture = chart.to_html() if chart and chart.traces else ""
        first = "".join(f"<li>{escape(words)}</li>" for words, _ in self._list.options[:3])
        viewer = self.viewer._static_html() if self.viewer else ""
        return f"{self._heading.value}{picture}{f'<ul>{first}</ul>' if first else ''}{viewer}"

    def __repr__(self) -> str:
        return f"<ScoreExplorer of {games_counted(len(self._exploring.archive) if self._exploring else 0)}>"
