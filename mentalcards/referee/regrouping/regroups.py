"""What every version shares: the history that a `Regroup` cites, and what the referee asks of a way of regrouping."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mentalcards import language as lang
from mentalcards.errors import Violation
from mentalcards.language import Person, Position
from mentalcards.language.versions import PROTOCOLS
from mentalcards.referee import events
from mentalcards.referee.lines.evidence import Incriminating
from mentalcards.referee.lines.line import REGROUP_ROUND, Line
from mentalcards.referee.phases.base import AnyPhase, only
from mentalcards.referee.procedure import Procedure
from mentalcards.referee.state import State

Quorums: TypeAlias = tuple[frozenset[Person], ...]
Aim: TypeAlias = tuple[int, int, bytes, frozenset[Person]]
"""What the lines of one attempt share: its number, `From`, the table and `By`."""


@dataclass(frozen=True)
class History:
    """Every line before the phase `at`, and in that phase the lines of `holds`."""

    at: Position
    holds: frozenset[Person]

    def includes(self, line: Line) -> bool:
        return line.position < self.at or (line.position == self.at and line.seat in self.holds)

    def is_held(self, phase: AnyPhase) -> bool:
        """By a referee that is in this phase."""
        return phase.at > self.at or (phase.at == self.at and phase.lines.keys() >= self.holds)


@dataclass(frozen=True)
class SignedRegroup:
    line: Line
    message: lang.Regroup
    by: frozenset[Person]
    history: History

    @classmethod
    def read(cls, line: Line, last_played: Line | None) -> "SignedRegroup":
        """`last_played` is the signer's latest line for that table."""
        regroup = only(line.messages(), lang.Regroup)
        if (regroup.locks is None, regroup.made_by is not None) != (PROTOCOLS[line.version].numbers_attempts,) * 2:
            raise Violation("bad_regroup", "a Regroup has new locks in version 1, and From in version 2")
        if line.seat not in regroup.by:
            raise Violation("bad_regroup", "a Regroup leaves out its own sender")
        history = History(regroup.at, frozenset(regroup.holds))
        if last_played and not history.includes(last_played):
            raise Violation(
                "left_out_own_line", "this Regroup leaves the player's own signed message out of the history"
            )
        return cls(line, regroup, frozenset(regroup.by), history)

    @property
    def number(self) -> int:
        return self.line.at.step

    @property
    def aim(self) -> Aim:
        return self.number, self.message.made_by or 0, self.line.table, self.by

    def skips(self, successor: int) -> bool:
        """Whether it is a later attempt than that successor's, for a table that is older."""
        return (self.message.made_by or 0) < successor < self.number

    def is_broken_by(self, line: Line) -> bool:
        same = (line.table, line.seat) == (self.line.table, self.line.seat)
        return same and line.at.round != REGROUP_ROUND and not self.history.includes(line)


def pooled(regroups: Sequence[SignedRegroup]) -> History:
    at = max(regroup.history.at for regroup in regroups)
    return History(at, frozenset().union(*(regroup.history.holds for regroup in regroups if regroup.history.at == at)))


def is_majority(some: Collection[Person], quorums: Iterable[Collection[Person]]) -> bool:
    return all(2 * sum(seat in some for seat in quorum) > len(quorum) for quorum in quorums)


def declared(state: State, phase: AnyPhase, by: Collection[Person], void: bool) -> events.Regrouped:
    """What to tell of a regrouping, before the state follows it."""
    absent = tuple(state.player(seat) for seat in state.seating.voters if seat not in by)
    awaited = tuple(player for player in absent if player.seat in phase.awaited)
    deal = state.series.deals_finished + 1 if state.deal.underway else None
    survivors = tuple(state.player(seat) for seat in sorted(by) if state.seating.has_voice(seat))
    return events.Regrouped(absent, survivors, deal if void else None, deal, awaited, phase.word if awaited else "")


class Stranded(Exception):
    """The others have gone on from a history that we cannot go back to."""


class Regrouping(ABC):
    """The tables of one game, from the first to the present one."""

    procedure: Procedure

    @property
    @abstractmethod
    def regroups(self) -> Collection[SignedRegroup]:
        """All that can still matter."""

    @property
    def leavers(self) -> list[SignedRegroup]:
        """The lines by which somebody whom this table needs has left it, in the order in which they came."""
        state = self.procedure.state
        return [
            each
            for each in self.regroups
            if each.line.table == state.table and each.line.seat in state.seating.electorate
        ]

    @property
    @abstractmethod
    def frozen(self) -> bool:
        """Whether no honest seat signs for this table any more."""

    def regroup_at(self, slot: bytes) -> Line | None:
        return next((regroup.line for regroup in self.regroups if regroup.line.slot == slot), None)

    def hold_to_regroups(self, line: Line) -> None:
        for regroup in self.regroups:
            if regroup.is_broken_by(line):
                raise Incriminating(
                    [regroup.line, line], "broke_pledge", "signed for a table that this player had left"
                )

    @abstractmethod
    def has_left(self, table: bytes) -> bool: ...

    @abstractmethod
    def take(self, line: Line) -> bool:
        """Deal with a waiting line of the regrouping round. False if it must go on waiting."""

    @abstractmethod
    def leaves_room_for(self, line: Line) -> bool:
        """Whether a line that the open phase awaits may still be played."""

    def was_played(self, line: Line) -> bool:
        """Whether it was played before a rewind."""
        return False

    @abstractmethod
    def note(self, line: Line) -> None:
        """For each line that has been played, and each aside that has been written to the transcript."""

    @abstractmethod
    def settle(self) -> bool:
        """Take one step towards a successor table, if its lines are all here. False if there is none to take."""
