"""OpenSpiel's information-set MCTS as a bot at our tables: an opponent whose search nobody here wrote.

It gets every help that is cheap to give: only sensible moves to try, and our compiled greedy rollouts.
"""

from __future__ import annotations

import random
from types import SimpleNamespace

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

import cardgames as cg
from cardgames.core.chance import Chance, Rng
from cardgames.core.search.rollouts import outcome_of
from cardgames.core.seats import NOBODY
from cardgames.core.state import window_of

SIMULATIONS = 60  # several times as long as the expert takes, in every game
EXPLORATION = 0.7

_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
_GAME = SimpleNamespace(get_type=lambda: _TYPE)


class World:
    """A determinization, with the part of OpenSpiel's State that the search calls."""

    def __init__(self, view: cg.View, rng: random.Random) -> None:
        self.referee, self.rng = view.game.referee, rng
        self.chance = Chance(rng.getrandbits(48))
        self.engine = self.referee.sample(window_of(view), self.chance)
        self.seats = range(len(view.game.seats))
        self._moves: list[cg.Move] = []

    def get_game(self) -> SimpleNamespace:
        return _GAME

    def current_player(self) -> int:
        return self.engine.to_move()

    def is_terminal(self) -> bool:
        return self.current_player() == NOBODY

    def is_chance_node(self) -> bool:
        return False

    def information_state_string(self) -> str:
        return repr(self.referee.observe(self.engine.window(self.current_player())))

    def moves(self) -> list[cg.Move]:
        self._moves = self._moves or list(
            self.referee.evaluator.candidates(self.engine.window(self.current_player()))
        )
        return self._moves

    def legal_actions(self) -> list[int]:
        return list(range(len(self.moves())))

    def apply_action(self, action: int) -> None:
        self.referee.apply(self.engine, self.moves()[action], self.chance, None)
        self._moves = []

    def returns(self) -> np.ndarray:
        return np.array([outcome_of(self.engine, seat).share for seat in self.seats])


class GreedyRollouts:
    def prior(self, world: World) -> list[tuple[int, float]]:
        return [(action, 1 / len(world.moves())) for action in world.legal_actions()]

    def evaluate(self, world: World) -> np.ndarray:
        policies = [world.referee.policies["greedy"] for _ in world.seats]
        world.referee.play_out(world.engine, world.chance, policies, Rng(world.rng.getrandbits(48)), None)
        return world.returns()


def ismcts(view: cg.View, rng: random.Random) -> cg.Move:
    dice = np.random.RandomState(rng.getrandbits(32))
    bot, root = (
        ISMCTSBot(_GAME, GreedyRollouts(), EXPLORATION, SIMULATIONS, random_state=dice),
        World(view, rng),
    )
    bot.set_resampler(lambda _state, _player: World(view, rng))
    return root.moves()[bot.step(root)]
