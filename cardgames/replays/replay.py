"""A game from its start, move by move."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cardgames.core.arguments import whole_number
from cardgames.core.errors import IllegalMove, NotationError, OptionError
from cardgames.core.events import narrate
from cardgames.core.files import write_text
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.seats import checked_names, with_names
from cardgames.core.sight import STATIC_WIDTH
from cardgames.core.state import State, sight_of
from cardgames.core.words import counted, quoted
from cardgames.drawing.palette import NEUTRAL
from cardgames.drawing.svg import escape
from cardgames.replays.story import timeline
from cardgames.replays.writing import replay_text

MOST_MOVES = 20_000


class Replay:
    """A start and the moves made from it, each checked. It may stop before the game ends.

    Step 0 is the start, and step n the state after move n. `names` gives the players' names by seat,
    and `comments` a text for any step. `print(replay)` tells the game, a sentence a step.
    """

    def __init__(
        self,
        start: State,
        moves: Iterable[Move | str] = (),
        *,
        names: Mapping[str, str] | Sequence[str] | None = None,
        comments: Mapping[int, str] | None = None,
    ) -> None:
        if not isinstance(start, State):
            raise OptionError(f"A replay starts from a state, such as game.deal(), not from {quoted(start)}.")
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise OptionError(f"moves must be a list of moves, not {quoted(moves)}.")
        states, made = [start], []
        for step, move in enumerate(moves, 1):
            states.append(_after(states[-1], move, step))
            made.append(start.game.move(move))
        self._states = tuple(states)
        self._moves = tuple(made)
        self._names = checked_names(names, start.game.seats)
        self._comments = _checked_comments(comments, len(made))

    @property
    def game(self) -> Game:
        """The rules in force."""
        return self._states[0].game

    @property
    def seed(self) -> int | None:
        """The seed that the game was dealt from, if it has one."""
        return self._states[0].seed

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves in order."""
        return self._moves

    @property
    def states(self) -> tuple[State, ...]:
        """The start, and the state after each move: one more than there are moves."""
        return self._states

    @property
    def names(self) -> dict[str, str]:
        """The players' names, for the seats that have one."""
        return dict(self._names)

    @property
    def comments(self) -> dict[int, str]:
        """The comments by step."""
        return dict(self._comments)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as TOML, for `load`. An older file is replaced in one step, or not at all."""
        write_text(path, replay_text(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Replay):
            return NotImplemented
        return self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash((self._states[0], self._moves))

    def _parts(self) -> tuple[Any, ...]:
        return self._states[0], self._moves, self._names, self._comments

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self._states[0], [str(move) for move in self._moves], self._names, self._comments)

    def __str__(self) -> str:
        sentences = (with_names(narrate(state.events), self._names) for state in self._states)
        return "\n".join(f"{step:3} {sentence}" for step, sentence in enumerate(sentences) if sentence)

    def _summary(self) -> str:
        last = sight_of(self._states[-1])
        scores = ", ".join(f"{seat} {score}" for seat, score in last.scores.items())
        return f"{self.game.title}: {counted(len(self._moves), 'move')}, {last.status()}; {scores}"

    def __repr__(self) -> str:
        return f"<Replay of {self._summary()}>"

    def _repr_html_(self) -> str:
        table = sight_of(self._states[-1], names=self._names).picture().to_html(STATIC_WIDTH)
        scores = timeline(self._states, "all", self._names, NEUTRAL).to_html(STATIC_WIDTH)
        return f"<p>{escape(self._summary())}</p>{table}<br>{scores}"


def _after(state: State, move: Move | str, step: int) -> State:
    if step > MOST_MOVES:
        raise OptionError(f"A replay holds at most {MOST_MOVES:,} moves.")
    try:
        return state.after(move)
    except IllegalMove as refusal:
        where = (
            f"step {step}, {quoted(str(move))}, breaks the rule {refusal.rule.title!r} ({refusal.rule.id})"
        )
        raise IllegalMove(f"{where}: {refusal}", refusal.rule) from None
    except NotationError as error:
        raise NotationError(f"Step {step}, {quoted(move)}, cannot be read: {error}") from None


def _checked_comments(comments: object, last_step: int) -> dict[int, str]:
    if not isinstance(comments, Mapping | None) or not all(
        isinstance(text, str) for text in (comments or {}).values()
    ):
        raise OptionError(
            f"comments must be texts by step, like {{3: 'A bold move'}}, not {quoted(comments)}."
        )
    by_step = {
        whole_number("A comment's step", step, 0, last_step): text for step, text in (comments or {}).items()
    }
    return {step: text for step, text in sorted(by_step.items()) if text}


def _rebuild(start: State, moves: list[str], names: dict[str, str], comments: dict[int, str]) -> Replay:
    return Replay(start, moves, names=names, comments=comments)
