"""How a game is shown, whichever game it is."""
