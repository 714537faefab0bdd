"""How to play Bandits 52 well: policies, candidate moves and odds."""
