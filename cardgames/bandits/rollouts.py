"""Playing a game to its end at full speed, with no states, checks or events."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from cardgames.bandits.board import OVER, Window
from cardgames.bandits.bots import greedy
from cardgames.bandits.engine import Engine
from cardgames.bandits.moves import Choices, Play
from cardgames.core.chance import Chance, Rng
from cardgames.core.tape import Tape

_WIDE: Final = 1 << 62


def play_out(engine: Engine, chance: Chance, is_greedy: list[bool], rng: Rng, tape: Tape | None) -> None:
    board = engine.board
    windows = [engine.window(seat) for seat in range(board.players)]
    while board.phase != OVER:
        seat = board.to_move()
        play = greedy(windows[seat], rng) if is_greedy[seat] else random_play(windows[seat], rng)
        turn = board.turn
        engine.apply(play, chance, None)
        if tape is not None:
            tape.move(play.verb, play.target)
            for card in play.cards:
                tape.card(card)
            if board.turn != turn or board.phase == OVER:
                tape.close_turn(engine.scores())


def random_play(window: Window, rng: Rng) -> Play:
    """Any legal move, each as likely as the next."""
    choices = Choices(window)
    return choices.at(_below(rng, choices.size))


def _below(rng: Rng, limit: i64) -> i64:
    """As `Rng.below`, for the far larger limits that a big hand needs."""
    fair = _WIDE - _WIDE % limit
    number = fair
    while number >= fair:
        number = (rng.next() << 30) | (rng.next() >> 2)
    return number % limit
