"""What a link carries besides signed lines: one JSON object a line. These are never forwarded, and prove nothing."""

import json
from typing import Any, Final, get_args

from mentalcards.errors import FormatError
from mentalcards.referee.events import ErrorType, Notice, Severity

FRAME_BYTES: Final = 256 * 1024


def write_frame(kind: str, **fields: object) -> str:
    return json.dumps({"type": kind, **fields}, separators=(",", ":"))


def error_frame(error: ErrorType, severity: Severity, text: str) -> str:
    return write_frame("error", error=error, severity=severity, text=text)


class Frame:
    def __init__(self, text: str) -> None:
        try:
            fields = json.loads(text) if len(text) <= FRAME_BYTES else None
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise FormatError("a line is neither a signed message nor a JSON object")
        self._fields = fields
        self.kind: str = self.get("type", str)

    def __contains__(self, name: str) -> bool:
        return name in self._fields

    def get(self, name: str, kind: type) -> Any:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise FormatError(f"the field {name!r} is missing or of the wrong type")
        return value

    def get_bytes(self, name: str) -> bytes:
        try:
            return bytes.fromhex(self.get(name, str))
        except ValueError:
            raise FormatError(f"the field {name!r} is not hex") from None


def read_error(frame: Frame) -> Notice:
    text, severity, error = frame.get("text", str)[:300], frame.get("severity", str), frame.get("error", str)
    if severity not in get_args(Severity) or error not in get_args(ErrorType):
        raise FormatError("an error frame has an unknown type or severity")
    return Notice(text, severity, error)
