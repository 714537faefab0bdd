"""Choosing a move by rollouts, in any game: the expert bot, and the figures behind the coach."""
