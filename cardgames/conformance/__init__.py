"""The check that every game must pass: `cardgames.check_game`."""
