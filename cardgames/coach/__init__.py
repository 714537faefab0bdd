"""Advice, the expert bot, reviews and what a seat can know: all from that seat's view alone."""
