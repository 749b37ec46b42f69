"""Commitments by hashing: the hashed keys of a shuffle, and salted values such as choices, coins and hidden rules."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Final

from mentalcards.crypto.group import pack
from mentalcards.crypto.hashing import Context, digest

SALT_BYTES: Final = 32


def hashed_key(context: Context, old_card: int, new_card: int, mask: int) -> bytes:
    """The mask is a fresh secret scalar, so it is its own salt."""
    return digest("hashed key", *context, old_card, new_card, pack(scalars=[mask]))


def commitment(context: Context, salt: bytes, values: Iterable[str]) -> bytes:
    """Bound to its sender, so that a copy of another's commitment can never be opened."""
    return digest("commitment", *context, salt, *values)


def shared_number(salts: Sequence[bytes], sides: int) -> int:
    """A number below `sides`, uniform if any one salt is. It depends on the salts alone, which were fixed unseen."""
    unbiased = 2**256 - 2**256 % sides
    draws = (int.from_bytes(digest("toss", *salts, attempt)) for attempt in count())
    return next(draw for draw in draws if draw < unbiased) % sides
