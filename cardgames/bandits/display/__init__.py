"""How Bandits is shown and explained."""
