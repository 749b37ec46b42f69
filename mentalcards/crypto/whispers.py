"""Text for one other player, under a key that only the two of them can derive from their sealing keys."""

from typing import Final

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from mentalcards.crypto.entropy import Entropy
from mentalcards.crypto.group import Point, multiply, pack
from mentalcards.crypto.hashing import Context, digest
from mentalcards.crypto.locks import SecretLocks

_NONCE_BYTES: Final = 12
_BLOCK: Final = 256
_PADDING: Final = b"\xff"  # Never part of UTF-8.


def whisper(context: Context, secrets: SecretLocks, their_seal: Point, text: str, entropy: Entropy) -> bytes:
    nonce, encoded = entropy(_NONCE_BYTES), text.encode()
    padded = encoded + _PADDING * (_BLOCK - len(encoded) % _BLOCK)
    return nonce + _cipher(context, secrets, their_seal).encrypt(nonce, padded, None)


def overhear(context: Context, secrets: SecretLocks, their_seal: Point, box: bytes) -> str | None:
    """The text, or None if `box` was not whispered to us in this context."""
    try:
        padded = _cipher(context, secrets, their_seal).decrypt(box[:_NONCE_BYTES], box[_NONCE_BYTES:], None)
        return padded.rstrip(_PADDING).decode()
    except (InvalidTag, ValueError):
        return None


def _cipher(context: Context, secrets: SecretLocks, their_seal: Point) -> ChaCha20Poly1305:
    # Their seal came with a proof of knowledge, so no point chosen by a cheat is ever multiplied by our secret.
    return ChaCha20Poly1305(digest("whisper", *context, pack([multiply(secrets.seal, their_seal)])))
