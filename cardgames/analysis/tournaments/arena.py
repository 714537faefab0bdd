"""Refereeing games between bots that each run in a process of their own, which is killed if it hangs."""

from __future__ import annotations

import os
import signal
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cardgames.analysis.tournaments.entrants import Entrant
from cardgames.analysis.tournaments.worker import Deal, serve
from cardgames.core.bots import bot_dice
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.state import State
from cardgames.replays.replay import MOST_MOVES
from cardgames.support.errors import CardGameError, OptionError

SECONDS_TO_LOAD = 20.0
MOST_PROCESSES = 32
MOST_SECONDS = 86_400
_SECONDS_TO_START = 120.0
_CRASHED = "ended the process that it ran in"


@dataclass
class Bout:
    """The moves of one game, why any seats forfeited it, and whether a bot crashed or hung in it."""

    start: State
    moves: list[Move] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)
    has_crashed: bool = False
    has_hung: bool = False


class _Process:
    def __init__(self, game: Game, entrant: Entrant, scratch: str) -> None:
        from loky.backend import get_context

        # Unlike multiprocessing's, loky's processes neither fork a kernel nor run the user's script again.
        context = get_context("loky")
        self._pipe, far_end = context.Pipe()
        watched, self._lifeline = context.Pipe(duplex=False)
        arguments = game, entrant, scratch, far_end, watched
        self._process = context.Process(target=serve, args=arguments, daemon=True)
        self._process.start()
        far_end.close()
        watched.close()

    def ask(self, request: object, seconds: float) -> Any:
        self._pipe.send(request)
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()

    def end(self) -> None:
        if self._process.is_alive():
            os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._process.join()
        self._pipe.close()
        self._lifeline.close()


class Arena:
    """Close it when the games are over."""

    def __init__(self, game: Game, seconds: float) -> None:
        self._game = game
        self._seconds = seconds
        self._scratch = tempfile.TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True)
        self._processes: dict[Entrant, _Process] = {}
        self._unloadable: dict[Entrant | str, str] = {}

    def play(self, seating: Sequence[Entrant | str], state: State, dice_seed: int) -> Bout:
        """A built-in bot may be given by its name, and then plays here."""
        seats = dict(zip(self._game.seats, seating, strict=True))
        dice = {seat: bot_dice(dice_seed, seat) for seat, who in seats.items() if isinstance(who, str)}
        for entrant in dict.fromkeys(seating):
            if isinstance(entrant, Entrant) and entrant not in self._unloadable:
                own = [seat for seat in seats if seats[seat] == entrant]
                self._start(entrant, seating)
                self._load(entrant, Deal(own, state, dice_seed))
        faults = {seat: self._unloadable[who] for seat, who in seats.items() if who in self._unloadable}
        bout, told = Bout(state, faults=faults), dict.fromkeys(seating, 0)
        while (seat := state.to_move) and not bout.faults and len(bout.moves) < MOST_MOVES:
            entrant = seats[seat]
            if isinstance(entrant, str):
                bout.moves.append(self._game.move(self._game.bots[entrant](state.view(seat), dice[seat])))
                state = state.after(bout.moves[-1])
                continue
            news, told[entrant] = bout.moves[told[entrant] :], len(bout.moves)
            try:
                move, fault = self._processes[entrant].ask(list(map(str, news)), self._seconds)
                if fault:  # the process itself is sound, and goes on to the next game
                    bout.faults[seat] = fault
                    break
                # Checked again here, where no bot can have changed the rules.
                state = state.after(move)
                bout.moves.append(self._game.move(move))
            except CardGameError as refusal:
                bout.faults[seat] = f"chose a move that only its own copy of the rules allows: {refusal}"
            except TimeoutError:
                bout.faults[seat], bout.has_hung = f"took more than {self._seconds:g} s over a move", True
            except (EOFError, OSError):
                bout.faults[seat], bout.has_crashed = _CRASHED, True
            if bout.faults:
                self._end(entrant)
        return bout

    def close(self) -> None:
        for entrant in list(self._processes):
            self._end(entrant)
        self._scratch.cleanup()

    def _start(self, entrant: Entrant, seating: Sequence[Entrant | str]) -> None:
        if entrant in self._processes:
            return
        if len(self._processes) >= MOST_PROCESSES:
            # Bots come round in a cycle, so the one that started last is needed again last.
            self._end(next(idle for idle in reversed(self._processes) if idle not in seating))
        self._processes[entrant] = _Process(self._game, entrant, self._scratch.name)
        try:
            self._processes[entrant].ask(None, _SECONDS_TO_START)
        except (EOFError, OSError) as error:
            raise OptionError(f"{self._game.title} could not be set up in another process.") from error

    def _load(self, entrant: Entrant, deal: Deal) -> None:
        try:
            fault = self._processes[entrant].ask(deal, max(self._seconds, SECONDS_TO_LOAD))
        except (EOFError, OSError) as error:
            fault = "it did not finish in time" if isinstance(error, TimeoutError) else f"it {_CRASHED}"
        if fault:
            self._unloadable[entrant] = f"could not be loaded: {fault}"
            self._end(entrant)

    def _end(self, entrant: Entrant) -> None:
        self._processes.pop(entrant).end()
