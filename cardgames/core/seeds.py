"""From a user's seed to the independent keys that a game needs."""

from __future__ import annotations

import hashlib
import random

from cardgames.support.arguments import as_int
from cardgames.support.errors import OptionError
from cardgames.support.text import quoted

# Keys fit a JavaScript number, so snapshots survive any JSON reader.
KEY_BITS = 53
_SEED_BITS = 128


def checked_seed(seed: object) -> int:
    """The seed as a plain int; for None, a fresh one that is short enough to read aloud."""
    if seed is None:
        return random.SystemRandom().randrange(10**9)
    number = as_int(seed)
    if number is None or abs(number) > 2**_SEED_BITS:
        raise OptionError(f"seed must be a whole number of at most {_SEED_BITS} bits, not {quoted(seed)}.")
    return number


def derive_key(seed: int, purpose: str) -> int:
    """A key that tells nothing about the keys for other purposes."""
    digest = hashlib.sha256(f"{purpose}:{seed}".encode()).digest()
    return int.from_bytes(digest[:8], "big") >> (64 - KEY_BITS)
