"""Playing a game to its end at full speed, with no states, checks or events."""

from __future__ import annotations

from cardgames.bandits52 import moves
from cardgames.bandits52.bag import cards_in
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
            tape.move(moves.verb_of(move), 0)
            for card in cards_in(moves.cards_of(move)):
                tape.card(card)
            tape.close_turn(board.hand_sizes)
