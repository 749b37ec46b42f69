"""Any Unicode text in the language's ASCII strings: UTF-8, with `%XX` for each byte that a string may not hold."""

import re

from mentalcards.errors import FormatError

# A percent sign is escaped only where it would look like an escape, so plain ASCII text stands for itself.
_NEEDS_ESCAPE = re.compile(rb"[^ !#-~]|%(?=[0-9A-F]{2})")
_ESCAPE = re.compile(rb"%([0-9A-F]{2})")


def quote(text: str) -> str:
    try:
        encoded = text.encode()
    except UnicodeEncodeError:
        raise FormatError(f"{text[:40]!a} is not valid Unicode") from None
    return '"' + _NEEDS_ESCAPE.sub(lambda byte: b"%%%02X" % byte[0][0], encoded).decode() + '"'


def unquote(string: str) -> str:
    if "%" not in string:
        return string[1:-1]
    encoded = _ESCAPE.sub(lambda escape: bytes([int(escape[1], 16)]), string[1:-1].encode())
    text = encoded.decode(errors="replace")
    if quote(text) != string:
        raise FormatError(f"the string {string[:40]} is not escaped UTF-8 in its one spelling")
    return text
