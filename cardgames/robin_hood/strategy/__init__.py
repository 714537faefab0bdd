"""How to play Robin Hood well: policies, candidate moves and odds."""
