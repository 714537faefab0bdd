"""A bot to start from. Copy this file, give it your name, and make `worth` cleverer."""

import cardgames as cg

MOST_MOVES = 200  # a hand in Bandits can have a million


def bot(view, rng):
    """Return one of `view.legal_moves`. Take any luck from `rng`, so that a game can be repeated."""
    moves = view.legal_moves
    if len(moves) > MOST_MOVES:
        moves = rng.sample(moves, MOST_MOVES)
    return max(moves, key=lambda move: worth(view, move) + rng.random())


def worth(view, move):
    """Print `view.hand`, `view.table` and `view.history` to see what there is to go on."""
    return 1 if move.verb in ("steal", "stash") else 0


if __name__ == "__main__":  # experiments go here, where grading does not run them
    print(cg.simulate(cg.RobinHood(), [bot, "greedy", "greedy"], games=60).win_rates())
