"""Played games: making them, saving them and loading them."""
