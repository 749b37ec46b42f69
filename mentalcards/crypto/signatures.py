"""Ed25519 signatures, each made for one stated purpose."""

from typing import Final

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from mentalcards.crypto.hashing import digest
from mentalcards.errors import FormatError

SEED_BYTES: Final = 32
_FIELD: Final = 2**255 - 19
_ORDER_8_Y: Final = 0x7A03AC92_77FDC74E_C6CC392C_FA53202A_0F67100D_760B3CBA_4FD84D3D_706A17C7
# The y-coordinates of the eight points of small order. Anyone can sign for such a key, so it would bind nobody.
_SMALL_ORDER_Y: Final = frozenset({0, 1, _FIELD - 1, _ORDER_8_Y, _FIELD - _ORDER_8_Y})


class SigningKey:
    def __init__(self, seed: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = self._key.public_key().public_bytes_raw()

    def sign(self, purpose: str, content: bytes) -> bytes:
        return self._key.sign(digest("signature", purpose, content))


class VerifyingKey:
    """A public key that has been checked: `cryptography` itself accepts small-order and non-canonical ones."""

    def __init__(self, encoded: bytes) -> None:
        y = int.from_bytes(encoded, "little") % 2**255
        if len(encoded) != 32 or y >= _FIELD or y in _SMALL_ORDER_Y:
            raise FormatError("a signing key is malformed or of small order")
        self.encoded = encoded
        self._key = Ed25519PublicKey.from_public_bytes(encoded)

    def verifies(self, purpose: str, content: bytes, signature: bytes) -> bool:
        try:
            self._key.verify(signature, digest("signature", purpose, content))
        except InvalidSignature:
            return False
        return True


def fingerprint(identity: bytes) -> str:
    """128 bits of an identity key's hash, in groups that can be read aloud."""
    return digest("fingerprint", identity)[:16].hex("-", 2).upper()
