"""From a user's seed to the independent keys that a game needs."""

from __future__ import annotations

import hashlib
import random

from cardgames.core.arguments import whole_number

# Keys fit a JavaScript number, so snapshots survive any JSON reader.
KEY_BITS = 53
_LARGEST_SEED = 2**128


def checked_seed(seed: object) -> int:
    """The seed as a plain int; for None, a fresh one that is short enough to read aloud."""
    if seed is None:
        return random.SystemRandom().randrange(10**9)
    if type(seed) is int and abs(seed) <= _LARGEST_SEED:
        return seed
    return whole_number("seed", seed, -(2**63), 2**64)


def derive_key(seed: int, purpose: str) -> int:
    """A key that tells nothing about the keys for other purposes."""
    digest = hashlib.sha256(f"{purpose}:{seed}".encode()).digest()
    return int.from_bytes(digest[:8], "big") >> (64 - KEY_BITS)
