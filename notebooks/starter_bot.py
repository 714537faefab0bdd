"""A bot to start from. Copy this file, give it your name, and make `worth` cleverer.

Try it with: cg.grade_bots(["your_name.py"], cg.RobinHood(), games=60)
"""

MOST_MOVES = 200  # a hand in Bandits can have a million


def bot(view, rng):
    """Return one of `view.legal_moves`. Take any luck from `rng`, so that a game can be repeated."""
    moves = view.legal_moves
    if len(moves) > MOST_MOVES:
        moves = rng.sample(moves, MOST_MOVES)
    return max(moves, key=lambda move: worth(view, move) + rng.random())


def worth(view, move):
    """Print `view.hand`, `view.table` and `view.history` to see what there is to go on."""
    return len(move.cards)
