"""Studies, data frames and plots. Nothing imports this package until it is used: pandas loads slowly."""
