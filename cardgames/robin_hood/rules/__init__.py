"""The rules of Robin Hood, to be read beside its rulebook."""
