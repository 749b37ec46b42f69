"""From bytes to lines, in whatever encoding and with whatever line ends an editor chose."""

import codecs
import re
from typing import Final

from peers.decks.decklist import DeckError, quote

# The little-endian mark of UTF-32 begins with that of UTF-16, so it comes first.
_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS: Final = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook, document or archive",
    rb"%PDF": "a PDF",
    rb"\{\\rtf": "rich text (RTF)",
    rb'\s*(?:\[\s*)?\{\s*"': "JSON",
}
# CR CR LF is what a Windows program leaves when it translates line ends twice.
_LINE_END: Final = re.compile("\r\r\n|\r\n|[\r\n\x85\u2028\u2029]")
_CONTROL: Final = re.compile(r"[\x00-\x08\x0e-\x1b\x7f]")


def decode_lines(data: bytes) -> list[str]:
    data = data.removeprefix(codecs.BOM_UTF8)
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, data):
            raise DeckError(f"the file is {kind}; save the list as plain text or CSV")
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else "".join(map(_decode_narrow, data.splitlines(keepends=True)))
    except UnicodeDecodeError as error:
        raise DeckError("the file is cut short, or is not text in UTF-8, UTF-16 or cp1252") from error
    text = text.rstrip("\x1a\0")  # DOS programs end a file with Ctrl-Z.
    lines = _LINE_END.split(text)
    for number, line in enumerate(lines, 1):
        if control := _CONTROL.search(line):
            raise DeckError(f"line {number}: the control character {quote(control[0])} has no place in a deck list")
    return lines


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside every digit, space and line end.
    even, odd = (data.rstrip(b"\0")[start::2].count(0) for start in (0, 1))
    if max(even, odd) * 20 <= len(data):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _decode_narrow(line: bytes) -> str:
    """Lines are decoded one by one, since a list joined from two files can mix encodings."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252")
