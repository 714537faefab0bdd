"""How Bandits 52 is shown and explained."""
