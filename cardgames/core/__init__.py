"""What every game shares: games, states, views, moves, rules, events and chance."""

from cardgames.core.compiled import choose_mode

choose_mode()
