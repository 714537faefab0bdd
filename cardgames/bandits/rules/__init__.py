"""The rules of Bandits, to be read beside its rulebook."""
