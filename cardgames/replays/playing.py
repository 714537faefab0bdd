"""Letting bots play a game."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence

from cardgames.core.arguments import plain
from cardgames.core.bots import Bot, bot_name
from cardgames.core.errors import BotError, CardGameError, OptionError
from cardgames.core.game import Game
from cardgames.core.moves import Move
from cardgames.core.seats import checked_names
from cardgames.core.seeds import checked_seed, derive_key
from cardgames.core.state import State
from cardgames.core.words import quoted, suggestion
from cardgames.replays.replay import MOST_MOVES, Replay, assemble

Bots = Sequence[Bot | str] | Bot | str


def play(
    game: Game | State,
    bots: Bots = "greedy",
    *,
    seed: int | None = None,
    names: Mapping[str, str] | Sequence[str] | None = None,
) -> Replay:
    """Let bots play a new deal of a game, or play on from a state, to the end.

    `bots` has one for each seat, or is one for all: a name such as "greedy" or "random", or a function
    of a view and a `random.Random` that returns a move. The seed decides the deal and the bots' dice;
    without one, a fresh seed is drawn and kept as `replay.seed`.
    """
    if not isinstance(game, Game | State):
        raise OptionError(f"play needs a game, such as RobinHood(), or a state, not {quoted(game)}.")
    seed = checked_seed(seed)
    start = game.deal(seed=seed) if isinstance(game, Game) else game
    names = checked_names(names, start.game.seats)
    return Replay(start, bot_moves(start, seated(start.game, bots), seed), names=names)


def seated(game: Game, bots: Bots) -> list[Bot | str]:
    """One checked bot, or bot's name, for each seat."""
    bots = plain(bots)
    if isinstance(bots, str) or callable(bots):
        bots = [bots] * len(game.seats)
    if not isinstance(bots, list | tuple) or len(bots) != len(game.seats):
        raise OptionError(
            f"This game has {len(game.seats)} seats, so it needs {len(game.seats)} bots, not {quoted(bots)}."
        )
    for bot in bots:
        find_bot(game, bot)
    return list(bots)


def find_bot(game: Game, bot: Bot | str) -> Bot:
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot.strip().lower() in game.bots:
        return game.bots[bot.strip().lower()]
    advice = (
        suggestion(bot, game.bots)
        or f" Use {', '.join(map(repr, game.bots))}, or a function of a view and an rng."
    )
    raise OptionError(f"There is no bot called {quoted(bot)}.{advice}")


def bot_dice(seed: int, seat: str) -> random.Random:
    """Each seat has its own generator, so that no bot can disturb another's or learn the deal from it."""
    return random.Random(derive_key(seed, f"bot {seat}"))


def bot_moves(start: State, bots: Sequence[Bot | str], seed: int, until: str | None = None) -> list[Move]:
    """The moves that these bots make from here to the end, or until a seat is to move."""
    players = {seat: (bot, bot_dice(seed, seat)) for seat, bot in zip(start.game.seats, bots, strict=True)}
    states = [start]
    moves: list[Move] = []
    while (seat := states[-1].to_move) is not None and seat != until and len(moves) < MOST_MOVES:
        moves.append(checked_choice(*players[seat], states, moves, seed))
        states.append(states[-1].after(moves[-1]))
    return moves


def checked_choice(
    bot: Bot | str, dice: random.Random, states: Sequence[State], moves: Sequence[Move], seed: int
) -> Move:
    """The bot's move in the last state. Raises BotError, with the game so far, unless it is legal."""
    state, seat = states[-1], str(states[-1].to_move)

    def failure(what: str) -> BotError:
        name, step = bot_name(bot), len(moves) + 1
        message = f"The bot {name!r} in seat {seat}, at step {step} of the game with seed {seed}, {what}"
        return BotError(message, name, seat, seed, step, assemble(states, moves))

    try:
        choice = find_bot(state.game, bot)(state.view(seat), dice)
    except (Exception, SystemExit) as error:
        raise failure(f"raised {type(error).__name__}: {error}") from error
    try:
        refusal = state.why_not(choice)
    except CardGameError as error:
        raise failure(f"returned no readable move: {error}") from error
    if refusal:
        raise failure(
            f"chose {quoted(str(choice))}, which breaks the rule {refusal.rule.title!r}: {refusal}."
        ) from refusal
    return state.game.move(choice)


def strongest_quick_bot(game: Game) -> str:
    """The bot that stands in for people: a game that brings no "greedy" still has "random"."""
    return "greedy" if "greedy" in game.bots else "random"
