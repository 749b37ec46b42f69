"""Lets in the lines that stand outside the steps."""

import re
from typing import Final

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.referee.lines.evidence import FALSE, Incriminating
from mentalcards.referee.lines.line import Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.lines.record import Record
from mentalcards.referee.outputs import Accepted, Aside
from mentalcards.referee.state import State

_FIRST_TIME = re.compile(r"(?:Set [0-9A-F]+ )?[A-Za-z]+ [0-9A-F]{2}\.([0-9A-F]{1,15})\.")
_MESSAGES_HEARD: Final = 16


class AsideIntake:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._times: dict[bytes, int] = {}
        """By key: after a rewind, a seat number can pass to another joiner."""

    def receive(self, state: State, line: Line) -> Reception:
        if line.table != state.table or not state.seating.has_voice(line.seat):
            return Reception.IGNORED
        # An aside has no place of its own, so its time must rise: otherwise anyone could replay it. That and the
        # signature come before parsing, so that only its sender can have us read it, and only once.
        key = state.seating.members[line.seat].key
        stamp = _FIRST_TIME.match(line.text) if len(line.text) <= limits.ASIDE_BYTES else None
        if not stamp or (time := int(stamp[1], 16)) <= self._times.get(key.encoded, -1):
            return Reception.IGNORED
        if not line.is_signed_by(key):
            return Reception.FORGED
        self._times[key.encoded] = time
        try:
            messages = line.messages()
        except FALSE:
            return Reception.UNREADABLE
        if any(
            isinstance(m, lang.Verify) and m.of is lang.VerifyType.MESSAGES and m.hash != line.after for m in messages
        ):
            why = "Verify Of Messages contradicts the history that its own signature covers"
            raise Incriminating([line], "false_digest", why)
        self._record.outputs.append(Accepted(line))
        if any(isinstance(message, lang.Say) for message in messages):
            self._record.write(line)
        self._record.outputs += [Aside(line, message) for message in messages[:_MESSAGES_HEARD]]
        return Reception.ACCEPTED
