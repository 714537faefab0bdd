"""Bandits, by Buffalo Games: take each other's Loot, stash it, and be the first to bank enough."""
