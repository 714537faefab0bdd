"""The whole tutorial as one page with no code, for Voila. Each browser gets its own."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets

from cardgames.core.bots import strongest_quick_bot
from cardgames.core.game import Game, registered_games
from cardgames.replays.replay import Replay, play
from cardgames.support.markup import escape
from cardgames.teaching.courses import puzzles
from cardgames.teaching.progress import Progress
from widgets.course.panel import Course
from widgets.play.autosave import games_folder
from widgets.play.panel import PlayTable
from widgets.shared.forms import dropdown, row, upload_button
from widgets.shared.panel import PanelBox
from widgets.viewer.panel import ReplayViewer

_TITLE = "Robin Hood and Bandits"


def _heading(words: str = "") -> ipywidgets.HTML:
    title = f'<h1 style="font:bold 24px Georgia,serif;margin:0 16px 0 0">{_TITLE}</h1>'
    return ipywidgets.HTML(title + (f"<p>{words}</p>" if words else ""))


class _Learn(PanelBox):
    def __init__(self, learner: str) -> None:
        super().__init__()
        self._learner = learner
        self._course: Course | None = None
        kinds = registered_games()
        offered: list[tuple[str, object]] = [(f"{kind.title}: the rules", kind) for kind in kinds]
        offered += [(f"{kind.title}: puzzles", found) for kind in kinds if (found := puzzles(kind))]
        self._game = dropdown("Course", offered)
        self._chooser = row(self._game)
        self._game.observe(lambda _: self._open(), "value")
        self._open()

    def _open(self) -> None:
        with self._answering():
            self._discard(self._course)
            self._course = Course(self._game.value, learner=self._learner)
            self._show(self._chooser, self._course)


class _Replays(PanelBox):
    def __init__(self) -> None:
        super().__init__()
        self._viewer: ReplayViewer | None = None
        self._game = dropdown("Game", [(kind.title, kind) for kind in registered_games()])
        upload = upload_button(self._open, self._answering)
        self._controls = row(upload, self._game, self._button("Watch bots play it", self._watch))
        self._show(self._controls)

    def _watch(self) -> None:
        game: Game = self._game.value()
        self._open(play(game, strongest_quick_bot(game)))

    def _open(self, replay: Replay) -> None:
        self._discard(self._viewer)
        self._viewer = ReplayViewer(replay)
        self._show(self._controls, self._viewer)


def _explorer() -> ipywidgets.Widget:
    from widgets.explorer.panel import ScoreExplorer  # pandas and plotly load only for those who explore

    return ScoreExplorer()


class App(PanelBox):
    """Asks for the name under which progress and games are kept. A page is built when first opened."""

    def __init__(self) -> None:
        super().__init__(layout={"max_width": "1300px", "margin": "0 auto", "width": "100%"})
        self._name = ipywidgets.Text(description="Your name", style={"description_width": "initial"})
        welcome = (
            "Learn three card games by playing them. Your name keeps your progress and games apart from "
            "others'."
        )
        self._show(_heading(welcome), row(self._name, self._button("Start", self._start, "primary")))

    def _start(self) -> None:
        progress = Progress(self._name.value)
        self._builders: dict[str, Callable[[], ipywidgets.Widget]] = {
            "Learn": lambda: _Learn(progress.learner),
            "Play": lambda: PlayTable(folder=games_folder() / progress.path.stem),
            "Replay": _Replays,
            "Explore": _explorer,
        }
        self._pages: dict[str, ipywidgets.Widget] = {}
        tabs = ipywidgets.ToggleButtons(options=list(self._builders), style={"button_width": "90px"})
        tabs.observe(lambda change: self._turn_to(change.new), "value")
        self._bar = row(_heading(), tabs, ipywidgets.HTML(f"<i>{escape(progress.learner)}</i>"))
        self._turn_to(tabs.value)

    def _turn_to(self, title: str) -> None:
        with self._answering():
            if title not in self._pages:
                self._pages[title] = self._builders[title]()
            self._show(self._bar, self._pages[title])

    def _static_html(self) -> str:
        return f"<h1>{_TITLE}</h1>"
