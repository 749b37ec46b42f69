"""Randomness is passed in. It comes from the operating system, except in tests."""

import secrets
from collections.abc import Callable
from typing import Final, TypeAlias

from mentalcards.crypto.group import ORDER

Entropy: TypeAlias = Callable[[int], bytes]
"""Returns this many random bytes."""

SYSTEM: Final[Entropy] = secrets.token_bytes


def below(bound: int, entropy: Entropy) -> int:
    """A number from 0 to `bound` − 1, with no bias: draws that are too large are thrown away, not reduced."""
    bits = (bound - 1).bit_length()
    while (number := int.from_bytes(entropy((bits + 7) // 8)) & (1 << bits) - 1) >= bound:
        pass
    return number


def random_scalar(entropy: Entropy) -> int:
    return 1 + below(ORDER - 1, entropy)


def random_permutation(size: int, entropy: Entropy) -> list[int]:
    """Fisher–Yates."""
    order = list(range(size))
    for last in range(size - 1, 0, -1):
        other = below(last + 1, entropy)
        order[last], order[other] = order[other], order[last]
    return order
