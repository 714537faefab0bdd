import pytest

import cardgames as cg

GAMES = [
    cg.RobinHood(),
    cg.Bandits(players=3),
    cg.Bandits52(players=3),
    cg.Bandits52(players=4, winner="first_out", variation="war"),
]


@pytest.fixture(scope="package", params=GAMES, ids=repr)
def study(request):
    """A few deals of each game, with one random bot among greedy ones."""
    seats = len(request.param.seats)
    return cg.simulate(request.param, ["random"] + ["greedy"] * (seats - 1), games=3 * seats, seed=5)


@pytest.fixture(scope="package")
def replays(study):
    return [study.replay(number) for number in range(len(study))]


@pytest.fixture(scope="package")
def large_study():
    return cg.simulate(cg.Bandits(players=3), ["greedy", "greedy", "random"], games=300, seed=2)
