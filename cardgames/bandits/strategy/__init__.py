"""How to play Bandits well: policies, candidate moves and odds."""
