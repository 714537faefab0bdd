"""Playing a tournament's games in another process, which is killed if a bot runs out of time."""

from __future__ import annotations

import os
import random
import signal
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

from loky.backend import get_context

from cardgames.analysis.tournaments.entrants import Entrant
from cardgames.core.bots import Bot
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.state import View
from cardgames.replays.replay import bot_moves
from cardgames.support.errors import BotError, OptionError

SECONDS_TO_LOAD = 20.0
_SECONDS_TO_START = 120.0
_LONGEST_REASON = 500
_CRASHED = "ended the process that it ran in"


@dataclass
class Bout:
    """The moves of one game, and why any seats forfeited it."""

    moves: list[str] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)


class Arena:
    """Close it when the games are over."""

    def __init__(self, game: Game, seconds: float) -> None:
        self._game = game
        self._seconds = seconds
        self._process: Any = None
        self._loaded: set[str] = set()
        self._unloadable: dict[str, str] = {}

    def play(self, seating: Sequence[Entrant], deal_seed: int, dice_seed: int) -> Bout:
        for entrant in dict.fromkeys(seating):
            self._load(entrant)
        seats = dict(zip(self._game.seats, (entrant.name for entrant in seating), strict=True))
        bout = Bout(
            faults={seat: self._unloadable[name] for seat, name in seats.items() if name in self._unloadable}
        )
        if bout.faults:
            return bout
        seat = self._game.seats[0]
        try:
            self._pipe.send((list(seats.values()), deal_seed, dice_seed))
            while True:
                # Silence is the fault of the seat that was asked last.
                moves, asked, fault = self._receive(self._seconds)
                bout.moves += moves
                if fault:
                    bout.faults[seat] = fault
                if asked is None:
                    return bout
                seat = asked
        except TimeoutError:
            bout.faults[seat] = f"took more than {self._seconds:g} s over a move"
        except (EOFError, OSError):
            bout.faults[seat] = _CRASHED
        self.close()
        return bout

    def close(self) -> None:
        if self._process is not None:
            if self._process.is_alive():
                os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            self._process.join()
            self._pipe.close()
        self._process = None
        self._loaded.clear()

    def _load(self, entrant: Entrant) -> None:
        if entrant.name in self._loaded or entrant.name in self._unloadable:
            return
        if self._process is None:
            self._start()
        try:
            self._pipe.send(entrant)
            fault = self._receive(max(self._seconds, SECONDS_TO_LOAD))
        except (EOFError, OSError) as error:
            fault = "it did not finish in time" if isinstance(error, TimeoutError) else f"it {_CRASHED}"
            self.close()
        if fault:
            self._unloadable[entrant.name] = f"could not be loaded: {fault}"
        else:
            self._loaded.add(entrant.name)

    def _start(self) -> None:
        # Unlike multiprocessing's, loky's processes neither fork a kernel nor run the user's script again.
        context = get_context("loky")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(self._game, far_end, os.getpid()), daemon=True)
        process.start()
        self._process = process
        far_end.close()
        try:
            self._receive(_SECONDS_TO_START)
        except (EOFError, OSError) as error:
            raise OptionError(f"{self._game.title} could not be set up in another process.") from error

    def _receive(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


def _serve(game: Game, pipe: Connection, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's business
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    bots: dict[str, Bot] = {}
    pipe.send(None)
    while True:
        request = pipe.recv()
        if not isinstance(request, Entrant):
            names, deal_seed, dice_seed = request
            _play(game, [bots[name] for name in names], deal_seed, dice_seed, pipe)
            continue
        try:
            bots[request.name] = request.load()
            pipe.send(None)
        except (Exception, SystemExit) as error:
            pipe.send(f"{type(error).__name__}: {error}"[:_LONGEST_REASON])


def _play(game: Game, bots: Sequence[Bot], deal_seed: int, dice_seed: int, pipe: Connection) -> None:
    """Each message has the move that proved legal since the last one, the seat now asked, and any fault."""
    chosen: list[Move | str] = []

    def report(asked: str | None) -> None:
        pipe.send(([str(game.move(move)) for move in chosen], asked, None))
        chosen.clear()

    def watched(view: View, rng: random.Random) -> Move | str:
        report(view.seat)
        chosen.append(bots[game.seats.index(str(view.seat))](view, rng))
        return chosen[0]

    try:
        bot_moves(game.deal(seed=deal_seed), [watched] * len(bots), dice_seed)
    except BotError as error:
        pipe.send(([], None, error.problem[:_LONGEST_REASON]))
    else:
        report(None)


def _end_with(parent: int) -> None:
    """A bot that hangs must not outlive a kernel that is shut down."""
    while os.getppid() == parent or sys.platform == "win32":
        time.sleep(1)
    os._exit(1)
