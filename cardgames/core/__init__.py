"""What every game shares: games, states, views, moves, rules, events and chance."""
