"""Playing a game to its end at full speed, with no states, checks or events."""

from __future__ import annotations

from mypy_extensions import i64

from cardgames.core.chance import Chance, Rng
from cardgames.core.tape import Tape
from cardgames.robin_hood import moves
from cardgames.robin_hood.board import OVER
from cardgames.robin_hood.bots import greedy
from cardgames.robin_hood.engine import Engine


def play_out(engine: Engine, chance: Chance, is_greedy: list[bool], rng: Rng, tape: Tape | None) -> None:
    board = engine.board
    windows = [engine.window(seat) for seat in range(board.players)]
    scores = board.scores()
    while board.phase != OVER:
        seat = board.to_move()
        if is_greedy[seat]:
            move = greedy(windows[seat], rng)
        else:
            choices = moves.Choices(windows[seat])
            move = choices.at(rng.below(choices.size))
        turn = board.turn
        engine.apply(move, chance, None)
        if tape is not None:
            _record(move, tape)
            if board.turn != turn or board.phase == OVER:
                for other in range(board.players):
                    scores[other] = board.score(other)
                tape.close_turn(scores)


def _record(move: i64, tape: Tape) -> None:
    verb = moves.verb_of(move)
    tape.move(verb, moves.target_of(move))
    if verb == moves.LOOT:
        tape.card(moves.prize_of(move))
    for index in range(moves.MELD_SIZE):
        card = moves.card_in(move, index)
        if card != moves.NO_CARD:
            tape.card(card)
