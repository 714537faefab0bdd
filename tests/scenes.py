"""Playing on from a position and reading its cards, in any game."""


def run(state, *moves):
    for move in moves:
        state = state.after(move)
    return state


def cards(holder, key, seat=None):
    """The cards in one place of a state or a view, as one text."""
    place = holder.snapshot()[key]
    return " ".join(place[seat] if seat else place)
