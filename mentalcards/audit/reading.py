"""A transcript's lines, whatever an editor or a mail program has done to their encoding, ends and margins."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO, Final, NamedTuple

from mentalcards import limits

_CHUNK: Final = 1 << 16
_MARGIN: Final = " \t\ufeff"
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class SourceLine(NamedTuple):
    number: int
    """As an editor counts."""
    text: str
    ended: bool
    """False for a last line that stops short of its line end."""


def read_lines(stream: BinaryIO) -> Iterator[SourceLine]:
    """The lines that are not blank. Reading stops at one that is too long, which is handed on to be refused."""
    chunk = stream.read(_CHUNK)
    decoder = codecs.getincrementaldecoder(_encoding(chunk))(errors="replace")
    number, rest = 0, ""
    while chunk and len(rest) <= limits.LINE_BYTES + _CHUNK:
        text = rest + decoder.decode(chunk)
        held = "\r" if text.endswith("\r") else ""  # Its "\n" may be in the next chunk.
        *lines, rest = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        rest += held
        for line in lines:
            number += 1
            if stripped := line.strip(_MARGIN):
                yield SourceLine(number, stripped, ended=True)
        chunk = stream.read(_CHUNK)
    if stripped := rest.strip(_MARGIN + "\r\x1a"):
        yield SourceLine(number + 1, stripped, ended=bool(chunk) or rest.endswith("\r"))


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # A transcript is ASCII, so without a mark a zero byte gives UTF-16 away.
    return "utf-16-be" if start[:1] == b"\0" else "utf-16-le" if start[1:2] == b"\0" else "utf-8"
