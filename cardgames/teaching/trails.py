"""What has happened since a lesson began, and the values that goals and questions read from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from cardgames.core.arguments import choice
from cardgames.core.errors import FileError
from cardgames.core.events import Event
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.referee import Snapshot
from cardgames.core.seats import seat_index
from cardgames.core.state import State

Value = int | str | Sequence[str] | None

# A big hand can have over a million legal moves.
MOST_MOVES_SCANNED = 2_000


@dataclass(frozen=True)
class Trail:
    """The states from a lesson's start, and every seat's moves between them. The learner has `seat`."""

    seat: str
    states: tuple[State, ...]
    moves: tuple[Move, ...] = ()

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def own_steps(self) -> list[int]:
        """The indexes of the learner's moves."""
        return [step for step, state in enumerate(self.states[:-1]) if state.to_move == self.seat]

    @property
    def own_moves(self) -> tuple[str, ...]:
        return tuple(str(self.moves[step]) for step in self.own_steps)

    @property
    def events(self) -> Iterator[Event]:
        return (event for state in self.states[1:] for event in state.events)

    @cached_property
    def snapshot(self) -> Snapshot:
        return self.state.snapshot()

    def after(self, move: Move | str) -> Trail:
        return Trail(self.seat, (*self.states, self.state.after(move)), (*self.moves, self.game.move(move)))

    def until(self, step: int) -> Trail:
        return Trail(self.seat, self.states[: step + 1], self.moves[:step])


@dataclass(frozen=True)
class Measure:
    """A value such as "gain", "winners" or "hands:P2": a key, and a seat if each seat has its own."""

    key: str
    seat: str | None

    @classmethod
    def read(cls, text: str, start: Trail) -> Measure:
        name, _, seat = text.partition(":")
        keys = [*(key for key in start.snapshot if key != "extra"), "score", "gain", "winners", "over"]
        key = choice("The value", name, keys, FileError)
        seats = start.game.seats
        if key in ("score", "gain") or isinstance(start.snapshot.get(key), Mapping):
            return cls(key, seats[seat_index(seat or start.seat, seats)])
        if seat:
            raise FileError(f"{key} belongs to no seat, so write it without :{seat}.")
        return cls(key, None)

    def of(self, trail: Trail) -> Value:
        state = trail.state
        if self.key == "winners":
            return state.winners
        if self.key == "over":
            return state.is_over
        if self.seat and self.key in ("score", "gain"):
            return state.scores[self.seat] - (trail.states[0].scores[self.seat] if self.key == "gain" else 0)
        value: Value = trail.snapshot[self.key][self.seat] if self.seat else trail.snapshot[self.key]
        return value

    def names_seats(self, start: Trail) -> bool:
        return self.key == "winners" or isinstance(self.of(start), str | None)


@dataclass(frozen=True)
class Pattern:
    """One move, or every move with a verb, which is what a bare "steal" means."""

    move: Move

    @classmethod
    def read(cls, text: str, game: Game) -> Pattern:
        return cls(Move(text.lower()) if text.lower() in game.notation.verbs else game.move(text))

    def fits(self, move: Move) -> bool:
        return move == self.move or move.verb == str(self.move)

    def legal_in(self, state: State) -> Iterator[Move]:
        if self.move in state.legal_moves:
            return iter([self.move])
        if str(self.move) != self.move.verb:
            return iter([])
        return filter(self.fits, islice(state.legal_moves, MOST_MOVES_SCANNED))
