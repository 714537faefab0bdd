"""What one seat knows. Bots, the coach and a seat's picture get nothing else."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cardgames.core.cards import Card
from cardgames.core.chance import Chance
from cardgames.core.errors import IllegalMove, OptionError
from cardgames.core.legal_moves import LegalMoves
from cardgames.core.moves import Move
from cardgames.core.referee import Snapshot, Window
from cardgames.core.rules import END_RULE, SEATS_RULE
from cardgames.core.seats import SEATS, seat_name
from cardgames.core.seeds import checked_seed, derive_key
from cardgames.core.sight import Sight

if TYPE_CHECKING:
    from cardgames.core.game import Game
    from cardgames.core.state import State


class View:
    """A game as one seat, or a spectator, knows it. Get one from `State.view`.

    It is built from what the seat may know and holds no link to the state. `print(view)` gives the
    table as text.
    """

    __slots__ = ("_game", "_legal_moves", "_seat", "_window")

    def __init__(self, game: Game, seat: str | None, window: Window) -> None:
        self._game = game
        self._seat = seat
        self._window = window
        self._legal_moves: LegalMoves | None = None

    @property
    def game(self) -> Game:
        """The rules in force."""
        return self._game

    @property
    def seat(self) -> str | None:
        """Whose view this is; None for a spectator."""
        return self._seat

    @property
    def to_move(self) -> str | None:
        """The seat that decides next; None when the game is over."""
        return seat_name(self._window.to_move())

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.to_move is None

    @property
    def turn(self) -> int:
        """The number of the turn in progress, from 1. A turn may take several moves."""
        return self._window.turn()

    @property
    def scores(self) -> dict[str, int]:
        """Each seat's score, as far as this seat knows it."""
        return dict(zip(self._game.seats, self._window.scores(), strict=True))

    @property
    def winners(self) -> tuple[str, ...]:
        """The seats that won; empty until the game is over."""
        return tuple(SEATS[seat] for seat in self._window.winners())

    @property
    def stop_reason(self) -> str | None:
        """Why the game was stopped, if it ran into a cap; otherwise None."""
        return self._game.referee.stop_reason(self._window)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards that this seat holds; none for a spectator."""
        return (
            tuple(self._game.notation.read_cards(self.snapshot()["hands"][self._seat])) if self._seat else ()
        )

    @property
    def legal_moves(self) -> LegalMoves:
        """This seat's moves, in a fixed order; none when it is not its turn."""
        if self._legal_moves is None:
            deciding = self._seat is not None and self._seat == self.to_move
            moves = self._game.referee.legal_moves(self._window) if deciding else ()
            self._legal_moves = LegalMoves(moves, self._legal, self)
        return self._legal_moves

    def why_not(self, move: Move | str) -> IllegalMove | None:
        """None if this seat may make the move; otherwise the IllegalMove, returned and not raised."""
        try:
            self._legal(move)
        except IllegalMove as refusal:
            return refusal.with_traceback(None)
        return None

    def _legal(self, move: object) -> Move:
        game = self._game
        read = game.move(move)
        to_move = self.to_move
        if to_move is None:
            raise IllegalMove(
                f"the game is over, so nobody can {read.verb} any more", game.rulebook[END_RULE]
            )
        if to_move != self._seat:
            raise IllegalMove(
                f"{to_move} is to move, not {self._seat or 'a spectator'}", game.rulebook[SEATS_RULE]
            )
        refusal = game.referee.check(self._window, read)
        if refusal is not None:
            raise IllegalMove(refusal.reason, game.rulebook[refusal.rule])
        return read

    def snapshot(self) -> Snapshot:
        """Plain data with the keys of `State.snapshot`, and "?" for each card unknown to this seat."""
        return self._game.referee.observe(self._window)

    def sample(self, *, seed: int = 0) -> State:
        """A state that this seat cannot tell from the real one, with the unseen cards dealt at random."""
        from cardgames.core.state import State  # states make views, and views make states

        chance = Chance(derive_key(checked_seed(seed), "sample"))
        return State(self._game, self._game.referee.sample(self._window, chance), chance)

    def to_svg(self) -> str:
        """The table from this seat, as a complete SVG picture."""
        return sight_of_view(self).picture().to_svg()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self._game, self._seat, self.snapshot()) == (other._game, other._seat, other.snapshot())

    def __hash__(self) -> int:
        return hash((self._game, self._seat, self.to_move, self.turn))

    def __reduce__(self) -> tuple[Any, ...]:
        # Compiled windows do not pickle, but any sample has the same view.
        return operator.methodcaller("view", self._seat), (self.sample(),)

    def __str__(self) -> str:
        return sight_of_view(self).picture().text

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"{self.to_move} to move"
        return f"<View of {self._game.title} from {self._seat or 'a spectator'}: turn {self.turn}, {status}>"

    def _repr_html_(self) -> str:
        return sight_of_view(self).to_html()


def window_of(view: View) -> Any:
    """The game's own window behind a view."""
    return view._window


def deciding_window(view: View) -> Any:
    """The window for a built-in bot, which must have a move to make."""
    if view.is_over or view.seat != view.to_move:
        raise OptionError(f"A bot needs the view of the seat to move, and this is {view!r}.")
    return view._window


def sight_of_view(view: View, names: Mapping[str, str] | None = None) -> Sight[Any]:
    return Sight(
        seat=view.seat,
        view=view,
        window=view._window,
        snapshot=view.snapshot(),
        scores=view.scores,
        events=(),
        names=names or {},
    )
