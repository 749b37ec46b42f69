"""The group secp256k1. This is the only module that touches the curve library.

The library has no identity point and refuses a zero scalar; here both are ordinary values.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Final, NewType

from btclib_secp256k1 import ecdh, keys

from mentalcards.crypto.hashing import Hashable, digest
from mentalcards.errors import FormatError

Point = NewType("Point", bytes)
"""A point known to be on the curve: uncompressed, so that using it costs no square root; empty for the identity."""

ORDER: Final = 0xFFFFFFFF_FFFFFFFF_FFFFFFFF_FFFFFFFE_BAAEDCE6_AF48A03B_BFD25E8C_D0364141
IDENTITY: Final = Point(b"")
G: Final = Point(keys.pubkey_from_prvkey(1, compressed=False))
POINT_BYTES: Final = 33
SCALAR_BYTES: Final = 32
_PARITY: Final = (b"\x02", b"\x03")
_IDENTITY_ENCODING: Final = bytes(POINT_BYTES)


def add(*points: Point) -> Point:
    finite = [point for point in points if point]
    if len(finite) < 2:
        return finite[0] if finite else IDENTITY
    return Point(keys.pubkey_sum(finite, compressed=False) or IDENTITY)


def negate(point: Point) -> Point:
    return Point(keys.pubkey_negate(point, compressed=False)) if point else IDENTITY


def multiply(scalar: int, point: Point) -> Point:
    """`scalar`·`point`, by the library's constant-time routines: fit for a secret scalar."""
    scalar %= ORDER
    if not scalar or not point:
        return IDENTITY
    if point == G:
        return Point(keys.pubkey_from_prvkey(scalar, compressed=False))
    return Point(ecdh.shared_point(point, scalar, compressed=False))


def combine(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """Σ scalarᵢ·pointᵢ, fit for secret scalars."""
    return add(*(multiply(scalar, point) for scalar, point in zip(scalars, points, strict=True)))


def combine_vartime(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """Σ scalarᵢ·pointᵢ in variable time: never for a secret scalar."""
    ready: list[Point] = []
    bases: list[Point] = []
    factors: list[int] = []
    for scalar, point in zip(scalars, points, strict=True):
        scalar %= ORDER
        if scalar == 1:
            ready.append(point)
        elif point == G:
            ready.append(multiply(scalar, G))  # Precomputed tables make this the faster routine.
        elif scalar and point:
            bases.append(point)
            factors.append(scalar)
    if bases:
        ready.append(Point(keys.pubkey_tweak_mul_sum(bases, factors, compressed=False) or IDENTITY))
    return add(*ready)


def hash_to_point(label: str, *fields: Hashable) -> Point:
    """A point whose ratio to any other is unknown: the first hash that is an x-coordinate, with its even y."""
    candidates = (b"\x02" + digest(label, *fields, attempt) for attempt in count())
    return decode_point(next(filter(keys.pubkey_verify, candidates)))


def encode_point(point: Point) -> bytes:
    return _PARITY[point[-1] & 1] + point[1:POINT_BYTES] if point else _IDENTITY_ENCODING


def decode_point(encoded: bytes) -> Point:
    if len(encoded) != POINT_BYTES:
        raise FormatError(f"a point takes {POINT_BYTES} bytes, not {len(encoded)}")
    if encoded == _IDENTITY_ENCODING:
        return IDENTITY
    try:
        return Point(keys.reserialize(encoded, compressed=False))
    except ValueError:
        raise FormatError("a point is not on the curve") from None


def pack(points: Iterable[Point] = (), scalars: Iterable[int] = ()) -> bytes:
    return b"".join([*map(encode_point, points), *((scalar % ORDER).to_bytes(SCALAR_BYTES) for scalar in scalars)])


def unpack(encoded: bytes, points: int, scalars: int = 0) -> tuple[Sequence[Point], Sequence[int]]:
    """Exactly this many points and then scalars. The length is checked before anything is decoded."""
    middle = points * POINT_BYTES
    size = middle + scalars * SCALAR_BYTES
    if len(encoded) != size:
        raise FormatError(f"expected {size} bytes, found {len(encoded)}")
    numbers = [int.from_bytes(encoded[at : at + SCALAR_BYTES]) for at in range(middle, size, SCALAR_BYTES)]
    if any(number >= ORDER for number in numbers):
        raise FormatError("a scalar is not below the order of the group")
    return [decode_point(encoded[at : at + POINT_BYTES]) for at in range(0, middle, POINT_BYTES)], numbers
