"""The rules of Bandits 52, to be read beside its rulebook."""
