"""What a chart may show over time besides the score: the lead, and the winning chance."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from cardgames.analysis.archive import UNKNOWN, Archive
from cardgames.analysis.blocks import Block, Numbers, Packed
from cardgames.analysis.selection import Selection
from cardgames.coach.evaluation import Effort
from cardgames.coach.luck import chance_of
from cardgames.core.bots import Thinking
from cardgames.core.game import Game
from cardgames.core.referee import Engine
from cardgames.core.search.rollout_search import fresh_outcomes
from cardgames.core.seats import ALL, NOBODY
from cardgames.core.seen import walk
from cardgames.core.state import View, viewpoint_of
from cardgames.support.errors import OptionError

CURVES = ("score", "lead", "chance")
RIVAL = "rival"  # the score of each seat's best rival
MOST_GAMES_JUDGED = 200

_ROLLOUTS = 30
_COST_OF_ROLLOUTS = 10  # a game with no evaluator counts as so many


def charting(games: Selection, y: str, seat: object = ALL) -> Thinking[Selection]:
    """These games, with tracks and samples of `y` as a seat knew it. Only the first have chances."""
    if y == "chance":
        return (yield from _judging(games, seat))
    archive, blocks = games.archive.seen_from(seat), []
    if y == "score":
        return Selection(archive, games.numbers, games.player)
    for game, block in archive.parts:
        sign = archive.signs[game]
        own = sign * block.table()
        second, first = np.sort(own, axis=1)[:, -2:].T[:, :, None]
        rival = np.asarray(np.where(own == first, second, first))
        blocks.append(_with(block, sign * rival if y == RIVAL else own - rival))
        yield
    return Selection(archive.with_curves(y, blocks), games.numbers, games.player)


def _judging(games: Selection, seat: object) -> Thinking[Selection]:
    archive, budget, is_rough = games.archive, MOST_GAMES_JUDGED, False
    tables: dict[int, Numbers] = {}
    for number in map(int, games.numbers):
        if budget <= 0:
            break
        evaluator = archive.rules(number).referee.evaluator
        budget -= 1 if evaluator else _COST_OF_ROLLOUTS
        tables[number] = yield from _chances(archive, number, seat, games.player)
        window = next(walk(archive.opening(number)[0], ()))[0].window(NOBODY)
        is_rough |= evaluator is None or evaluator.fit(window, is_solved=False).is_rough
    blocks, first = [], 0
    for _, block in archive.parts:
        numbers = range(first, first := first + len(block))
        if any(number in numbers for number in tables):
            blanks = (np.full((rows, block.finals.shape[1]), UNKNOWN) for rows in block.facts["rows"])
            block = _with(block, np.concatenate(list(map(tables.get, numbers, blanks))))
        blocks.append(block)
    return Selection(archive.with_curves("chance", blocks, is_rough), np.array(list(tables)), games.player)


def _chances(archive: Archive, number: int, seat: object, player: str | None) -> Thinking[Numbers]:
    """In percent, at each row of the track. A seat's chance rests on its cards, so others may not see it."""
    start, moves = archive.opening(number)
    if (viewpoint := viewpoint_of(start, seat)) is None:
        raise OptionError("A seat's chance rests on its own cards, which a spectator does not know.")
    players, steps = archive.players_of(number).items(), archive.track(number).steps.tolist()
    seats = [
        at for at, (one, name) in enumerate(players) if viewpoint in (ALL, one) and player in (None, name)
    ]
    table, rows = np.full((len(steps), len(players)), UNKNOWN), {step: row for row, step in enumerate(steps)}
    for step, (engine, _) in enumerate(walk(start, moves)):
        for index in seats if step in rows else ():
            table[rows[step], index] = round(100 * (yield from _chance(start.game, engine, index)))
        yield
    return table


def _chance(game: Game, engine: Engine, seat: int) -> Thinking[float]:
    window, evaluator = engine.window(seat), game.referee.evaluator
    if engine.to_move() == NOBODY:
        return 1 / len(window.winners()) if seat in window.winners() else 0.0
    if evaluator and evaluator.is_between_turns(window):
        return evaluator.chance(engine, seat)
    view = View(game, game.seats[seat], window)
    if evaluator:
        return (yield from chance_of(view, Effort())).value
    outcomes = yield from fresh_outcomes(view, [None], _ROLLOUTS, 0)
    return sum(outcome.share for outcome in outcomes[None]) / _ROLLOUTS


def _with(block: Block, table: Numbers) -> Block:
    return replace(block, scores=Packed.of(table))
