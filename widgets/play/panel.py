"""The panel for playing a game by clicking, against bots or with several people at one screen."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import ipywidgets

from cardgames.core.bots import Bot
from cardgames.core.game import Game
from cardgames.core.seeds import checked_seed
from cardgames.core.state import State
from cardgames.replays.loading import load
from cardgames.replays.match import Match, checked_players
from cardgames.replays.replay import Replay, renamed
from cardgames.support.errors import OptionError
from cardgames.support.files import as_path
from cardgames.support.text import quoted
from widgets.play.autosave import Autosave, games_folder
from widgets.play.board import CoachedBoard
from widgets.play.new_game import MatchSetup
from widgets.shared.forms import row
from widgets.shared.panel import PanelBox
from widgets.viewer.panel import ReplayViewer, begin_review

Start = Game | State | Replay | str | os.PathLike[str]


class PlayTable(PanelBox):
    """Play a new deal of a game, or play on from a state, a replay or a saved game's file.

    With no game, the panel begins by asking for one. `players` has "person", a bot's name or a bot
    for each seat; by default a person plays P1 against greedy bots. The game so far is `replay`. It is
    saved after every move in `folder`, which by default lies in the user's data folder.
    """

    def __init__(
        self,
        game: Start | None = None,
        *,
        players: Sequence[Bot | str] | None = None,
        names: Mapping[str, str] | Sequence[str] | None = None,
        seed: int | None = None,
        folder: str | os.PathLike[str] | None = None,
    ) -> None:
        self._folder = games_folder() if folder is None else as_path(folder)
        self._board: CoachedBoard | None = None
        self._page: ipywidgets.Widget | None = None
        self._viewer: ReplayViewer | None = None
        if game is None and (players, names, seed) != (None, None, None):
            raise OptionError("players, names and seed need a game, as in PlayTable(cg.RobinHood(), seed=7).")
        match = None if game is None else _match(game, players, names, checked_seed(seed))
        super().__init__()
        if match is None:
            self._turn_to("new")
        else:
            self._begin(match, None)

    @property
    def replay(self) -> Replay:
        """The game so far."""
        if self._board is None:
            raise OptionError("No game has begun at this table yet: choose one in the panel, and deal.")
        return self._viewer.replay if self._viewer else self._board.match.replay

    def _begin(self, match: Match | None, autosaved: Path | None) -> None:
        """Show the table: of a new match, or of the one that is under way."""
        if self._viewer and self._board:
            self._board.keep(self._viewer.replay)
        if match is not None:
            self._discard(self._board)
            self._board = CoachedBoard(match, Autosave(self._folder, autosaved), self._turn_to)
        self._discard(self._page)
        self._page = self._viewer = None
        self._show(self._board)

    def _turn_to(self, page: str, graded: str | None = None) -> None:
        match = self._board.match if self._board else None
        self._discard(self._page)
        if page == "review" and match and match.state.is_over:
            self._viewer = ReplayViewer(match.replay, seat=graded or match.viewpoint or "all")
            if graded:
                begin_review(self._viewer, graded)
            back = self._button("Back to the result", lambda: self._begin(None, None))
            self._page = ipywidgets.VBox([row(back), self._viewer])
        else:
            self._page = MatchSetup(match, self._folder, self._begin, self._answering)
        self._show(self._page)

    def _static_html(self) -> str:
        invitation = "<p><i>Run this cell to play.</i></p>"
        return (self._board.match.sight().to_html() if self._board else "") + invitation

    def __repr__(self) -> str:
        if self._board is None:
            return "<PlayTable: no game yet>"
        return f"<PlayTable of {self.replay.game.title}: {self._board.match.sight().status()}>"


def _match(start: object, players: Sequence[Bot | str] | None, names: object, seed: int) -> Match:
    if isinstance(start, Game):
        replay = Replay(start.deal(seed=seed))
    elif isinstance(start, State):
        replay = Replay(start)
    elif isinstance(start, str | os.PathLike):
        replay = load(start)
    elif isinstance(start, Replay):
        replay = start
    else:
        raise OptionError(
            "PlayTable needs a game, such as cg.RobinHood(), a state, a replay or a file's name, not "
            f"{quoted(start)}."
        )
    return Match(
        replay if names is None else renamed(replay, names), checked_players(replay.game, players), seed
    )
