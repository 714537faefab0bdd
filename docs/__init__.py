"""Makes the worked example one module, `docs.kuhn_poker`, however pytest comes across it."""
