"""Why a move may be good or bad, for the coach: what it wins, risks and makes room for."""

from __future__ import annotations

from cardgames.bandits import moves
from cardgames.bandits.board import FULL_HAND, Window
from cardgames.bandits.cards import written
from cardgames.bandits.effects import Forecast
from cardgames.bandits.memory import PILE
from cardgames.bandits.moves import Play
from cardgames.core.notation import Notation
from cardgames.core.odds import percent
from cardgames.core.seats import SEATS
from cardgames.core.words import counted


def reasons(window: Window, notation: Notation, play: Play) -> list[str]:
    forecast = Forecast(window, notation)
    facts = list(forecast.finding(play).facts)
    if play.verb in (moves.ATTACK, moves.RAID):
        facts[0] = _resistance(forecast, play)
    if play.verb in (moves.ATTACK, moves.RAID, moves.DEFEND, moves.YIELD):
        facts += _room(window, play)
    return facts


def _resistance(forecast: Forecast, play: Play) -> str:
    box, rival, guns = forecast.box, SEATS[play.target], forecast.box.total(play.cards)
    known, backfire = box.defenders(forecast.window.certain(play.target)), forecast.odds.backfire(play.target)
    words = f"{rival} is known to hold {written(forecast.notation, known)}. " if known else ""
    matched = percent(forecast.odds.match(play.target, guns))
    words += f"Risks: {matched} that {rival} can match {counted(guns, 'gun')}"
    return f"{words}, {percent(backfire)} of a Backfire." if backfire else f"{words}."


def _room(window: Window, play: Play) -> list[str]:
    """Cards that are spent or lost are made good from the pile, which is often the point of spending them."""
    board = window.board
    left = len(window.hand()) - len(play.cards) - (play.verb == moves.RAID)
    is_answer = play.verb in (moves.DEFEND, moves.YIELD)
    if (
        is_answer
        and not board.shootout.is_raid
        and not board.shootout.is_held_by(board.box.total(play.cards))
    ):
        left = 0
    room = min(FULL_HAND - left, board.sizes[PILE])
    return [f"It makes room for {counted(room, 'new card')}."] if room > 0 else []
