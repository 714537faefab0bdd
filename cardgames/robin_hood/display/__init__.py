"""How Robin Hood is shown and explained."""
