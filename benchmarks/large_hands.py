"""Bandits with a 70-card hand, and the speed of its rollouts: `python -m benchmarks.large_hands`."""

import random
import statistics
import time
from collections import Counter

import cardgames as cg
from cardgames.bandits.rules.deck_lists import STANDARD
from cardgames.core.chance import Chance, Rng
from cardgames.core.state import engine_of, sight_of, window_of

GAMES = 1000


def large_hand():
    """Six players. P1 holds 70 cards, every Outlaw, Two-Faced and Tracker among them, and can raid anyone."""
    game = cg.Bandits(players=6)
    cards = sorted(Counter(STANDARD).elements(), key=lambda card: "OTGML".find(card[0]) % 6)
    hand, rest = cards[:70], cards[70:]
    hideouts = {seat: [rest.pop(0)] for seat in game.seats[1:]}
    hands = {seat: [rest.pop() for _ in range(4)] for seat in game.seats[1:]}
    return game.position(hands={"P1": hand, **hands}, hideouts=hideouts)


def report(name, action, inputs):
    times = []
    for item in inputs:
        start = time.process_time()
        action(item)
        times.append(1000 * (time.process_time() - start))
    slow = statistics.quantiles(times, n=100, method="inclusive")[-1]
    print(f"{name:28} median {statistics.median(times):7.3f} ms, 99th percentile {slow:7.3f} ms")


def legal_moves():
    state = large_hand()
    size = len(state.legal_moves)
    print(f"{len(state.view('P1').hand)} cards in hand, {size:,} legal moves")
    indexes = random.Random(1).sample(range(-size, size), 1000)
    texts = [str(state.legal_moves[index]) for index in indexes]

    def fresh():
        """Nothing is cached in a new view."""
        return state.view("P1").legal_moves

    report("len", lambda _: len(fresh()), indexes)
    report("[i]", lambda index: fresh()[index], indexes)
    report("text in", lambda text: text in fresh(), texts[:500])
    report(".index(text)", lambda text: fresh().index(text), texts[500:])
    report("picture", lambda _: state.to_svg(seat="P1"), range(30))
    report("inspection", lambda _: sight_of(state, "P1").inspection(), range(30))


def rollouts():
    game = cg.Bandits(players=3)
    window = window_of(cg.play(game, seed=1).states[20].view("P1"))
    for bot in ("greedy", "random"):
        start = time.process_time()
        for seed in range(GAMES):
            chance = Chance(seed)
            engine = game.referee.sample(window, chance)
            game.referee.play_out(engine, chance, [bot == "greedy"] * 3, Rng(seed, 1), None)
        print(f"sample and play out, {bot}: {GAMES / (time.process_time() - start):,.0f} a second")


def finished(game, is_greedy, seed):
    engine, chance = engine_of(game.deal(seed=seed))
    game.referee.play_out(engine, chance, is_greedy, Rng(seed), None)
    return engine.board


def strength():
    game = cg.Bandits(players=4)
    boards = [finished(game, [seat == seed % 4 for seat in range(4)], seed) for seed in range(GAMES)]
    wins = sum(board.leaders() == [seed % 4] for seed, board in enumerate(boards))
    print(f"greedy wins {wins / GAMES:.1%} of {GAMES} games against three random bots")
    for players in range(2, 7):
        game = cg.Bandits(players=players)
        rounds = [finished(game, [True] * players, seed).round for seed in range(GAMES)]
        short = sum(count <= 4 for count in rounds) / GAMES
        print(f"{players} greedy bots: {statistics.mean(rounds):.2f} rounds, four or fewer in {short:.1%}")


if __name__ == "__main__":
    legal_moves()
    rollouts()
    strength()
