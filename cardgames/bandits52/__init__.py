"""Bandits 52, for a standard deck: match the top card, and mind the 2s, 7s, 8s and Kings."""
