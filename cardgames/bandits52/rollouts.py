"""Playing a game to its end at full speed, with no states, checks or events."""

from __future__ import annotations

from mypy_extensions import i64

from cardgames.bandits52 import moves
from cardgames.bandits52.bag import lowest, without_lowest
from cardgames.bandits52.board import Window
from cardgames.bandits52.bots import greedy
from cardgames.bandits52.engine import Engine
from cardgames.core.chance import Chance, Rng
from cardgames.core.seats import NOBODY
from cardgames.core.tape import Tape


def play_out(engine: Engine, chance: Chance, is_greedy: list[bool], rng: Rng, tape: Tape | None) -> None:
    board = engine.board
    window = Window(board, NOBODY, 0)
    while board.active != NOBODY:
        window.seat = board.active
        window.hand = engine.hands[board.active]
        if is_greedy[board.active]:
            move = greedy(window, rng)
        else:
            move = moves.move_at(window, rng.below(moves.move_count(window)))
        engine.apply(move, chance, None)
        if tape is not None:
            _record(move, tape)
            tape.close_turn(board.hand_sizes)


def _record(move: i64, tape: Tape) -> None:
    tape.move(moves.verb_of(move), 0)
    cards = moves.cards_of(move)
    while cards:
        tape.card(lowest(cards))
        cards = without_lowest(cards)
