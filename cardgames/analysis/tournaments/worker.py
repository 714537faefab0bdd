"""One entrant's process. A deal is played many times, so the bot is loaded anew for each game and seat."""

from __future__ import annotations

import copy
import os
import random
import shutil
import signal
import sys
import sysconfig
import tempfile
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from cardgames.analysis.tournaments.entrants import Entrant
from cardgames.core.bots import Bot, bot_dice
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.seeds import derive_key
from cardgames.core.state import State, View, in_game
from cardgames.replays.replay import checked_choice
from cardgames.support.errors import BotError

_LONGEST_REASON = 500
_PACKAGE = Path(__file__).parents[2]


class Deal(NamedTuple):
    """A new game, in which the entrant has these seats."""

    seats: list[str]
    start: State
    dice: int


def serve(game: Game, entrant: Entrant, scratch: str, pipe: Connection, lifeline: Connection) -> None:
    """Answer a Deal with any fault in loading, and the moves since the last request with (move, fault)."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's business
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    player = _Player(game, entrant, scratch)
    pipe.send(pipe.recv())
    while True:
        request = pipe.recv()
        pipe.send(player.sit_down(request) if isinstance(request, Deal) else player.choose(request))


def _end_with(lifeline: Connection) -> None:
    """A bot that hangs must not outlive its kernel. Any system closes the pipes of a process that ends."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


class _Player:
    def __init__(self, game: Game, entrant: Entrant, scratch: str) -> None:
        self._game = game
        self._entrant = entrant
        self._scratch = scratch
        self._home = Path.cwd()
        self._modules = _UsersModules()
        self._seats: dict[str, _Seat] = {}
        if isinstance(entrant.source, Path):
            # After the libraries, so that a bot called random.py hides nothing, but before others' helpers.
            folders = [str(entrant.source.parent), *sys.path]
            sys.path[:] = sorted(folders, key=lambda folder: not _is_library(folder))

    def sit_down(self, deal: Deal) -> str | None:
        self._deal = deal
        self._states = [deal.start]
        self._moves: list[Move] = []
        os.chdir(self._home)  # a bot may read its data from here as it loads, when it has seen no card
        while self._seats:
            shutil.rmtree(self._seats.popitem()[1].folder, ignore_errors=True)
        random.seed(derive_key(deal.dice, "global"))
        try:
            for seat in deal.seats:
                bot, folder = self._entrant.load(), tempfile.mkdtemp(dir=self._scratch)
                game = copy.copy(self._game)
                game.rulebook = copy.copy(game.rulebook)  # equal games may share one
                self._seats[seat] = _Seat(
                    bot, bot_dice(deal.dice, seat), game, folder, self._modules.taken_out()
                )
                os.chdir(self._home)
        except (Exception, SystemExit) as error:
            return f"{type(error).__name__}: {error}"[:_LONGEST_REASON] + _place_of(error)
        return None

    def choose(self, news: list[str]) -> tuple[str | None, str | None]:
        for text in news:
            self._moves.append(self._game.move(text))
            self._states.append(self._states[-1].after(text))
        seat = self._seats[str(self._states[-1].to_move)]
        os.chdir(seat.folder)
        sys.modules.update(seat.modules)
        try:
            return str(
                checked_choice(seat.choose, seat.dice, self._states, self._moves, self._deal.dice)
            ), None
        except BotError as error:
            return None, error.problem[:_LONGEST_REASON] + _place_of(error.__cause__)
        finally:
            seat.modules.update(self._modules.taken_out(*seat.modules))


class _Seat(NamedTuple):
    """A bot, and all that it may fairly write on."""

    bot: Bot
    dice: random.Random
    game: Game
    folder: str
    modules: dict[str, ModuleType]

    def choose(self, view: View, rng: random.Random) -> Move | str:
        return self.bot(in_game(view, self.game), rng)


class _UsersModules:
    """Tells a bot's own modules from the libraries, which are too slow to import for each game."""

    def __init__(self) -> None:
        self._libraries = set(sys.modules)

    def taken_out(self, *known: str) -> dict[str, ModuleType]:
        """Remove them from `sys.modules`, so that the next import runs them again."""
        taken = {name: sys.modules.pop(name) for name in known if name in sys.modules}
        if len(sys.modules) != len(self._libraries):
            for name in sys.modules.keys() - self._libraries:
                facts = getattr(sys.modules[name], "__dict__", {})
                place = facts.get("__file__") or next(iter(facts.get("__path__", ())), None)
                if place and not _is_library(place) and not name.startswith("cardgames."):
                    taken[name] = sys.modules.pop(name)
            self._libraries = set(sys.modules)
        return taken


def _place_of(error: BaseException | None) -> str:
    """The last line of the bot's own code that led to an error."""
    for frame in reversed(traceback.extract_tb(error.__traceback__ if error else None)):
        file = Path(frame.filename)
        if not (_is_library(frame.filename) or file.is_relative_to(_PACKAGE) or file.name.startswith("<")):
            inside = "" if frame.name == "<module>" else f", in {frame.name}"
            return f" (line {frame.lineno}{' of its cell' * (file.suffix == '.ipynb')}{inside})"
    return ""


def _is_library(place: str) -> bool:
    path = Path(place)
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    standard = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "DLLs")  # the second is Windows'
    return is_installed or any(map(path.is_relative_to, standard))
