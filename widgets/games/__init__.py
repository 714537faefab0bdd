"""The panel that lists a learner's games."""
