"""Data frames and plots. Nothing imports this package until it is used, because pandas loads slowly."""
