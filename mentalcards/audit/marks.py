"""What each key has signed in one transcript, small enough to keep and set against another."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards.language import Position
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, Line
from mentalcards.referee.regrouping.regroups import History
from mentalcards.referee.seating.tally import Ending
from mentalcards.referee.state import State
from mentalcards.rules import Player


class Mark(NamedTuple):
    number: int
    """Of the line, in its file."""
    content: bytes


class Promise(NamedTuple):
    """A `Regroup`."""

    number: int
    key: bytes
    seat: int
    table: bytes
    history: History
    attempt: int
    made_by: int | None


@dataclass
class Marks:
    players: dict[bytes, Player] = field(default_factory=dict)
    """By signing key. Two files that part ways may give one seat to different players."""
    places: dict[tuple[bytes, bytes], Mark] = field(default_factory=dict)
    """By key and place."""
    last: dict[tuple[bytes, bytes], Position] = field(default_factory=dict)
    """The last phase in which each key signed for each table."""
    promises: list[Promise] = field(default_factory=list)
    accepted: set[tuple[bytes, int]] = field(default_factory=set)
    """Each key that signed the first phase of a successor, and the attempt that made it."""
    left_tables: list[bytes] = field(default_factory=list)
    """One for each absence."""
    endings: list[Ending] = field(default_factory=list)
    last_deal: bytes = b""
    """The history from which the deal began in which the file stops."""

    def note(self, line: Line, number: int, state: State) -> None:
        if line.at.round == ASIDE_ROUND:
            return
        member = state.seating.members[line.seat]
        key = member.key.encoded
        self.players[key], self.places[key, line.slot] = member.player, Mark(number, line.content)
        if line.at.round == REGROUP_ROUND:
            self._note_promise(line, number, key)
            return
        opens_table = self.promises and self.promises[-1].made_by is not None and (key, line.table) not in self.last
        if opens_table and any(each.key == key and each.attempt == self.promises[-1].attempt for each in self.promises):
            self.accepted.add((key, self.promises[-1].attempt))
        self.last[key, line.table] = line.position

    def _note_promise(self, line: Line, number: int, key: bytes) -> None:
        regroup = line.messages()[0]
        assert isinstance(regroup, lang.Regroup)
        history = History(regroup.at, frozenset(regroup.holds))
        self.promises.append(Promise(number, key, line.seat, line.table, history, line.at.step, regroup.made_by))
        if line.table not in self.left_tables:
            self.left_tables.append(line.table)
