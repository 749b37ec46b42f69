"""Regrouping in version 1: one attempt for each table, after which the deal is void and the absentees are gone.

No peer signs one any more, but stored transcripts and journals hold them.
Each survivor signs one `Regroup`: who stays, how far its own history goes, and new locks. The first that a referee
sees freezes the old table. The history that the successor cites is the union of what the survivors held, which is
the same for all of them, however late the absentees' last lines arrive.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Final

from mentalcards import language as lang
from mentalcards.crypto.hashing import Context, digest
from mentalcards.crypto.locks import PublicLocks
from mentalcards.language import Person
from mentalcards.referee.between_deals import finish_deal, start_deal
from mentalcards.referee.lines.evidence import held_against
from mentalcards.referee.lines.line import ASIDE_ROUND, Line
from mentalcards.referee.lines.record import Record
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.digests import Closing
from mentalcards.referee.procedure import Procedure
from mentalcards.referee.regrouping.regroups import Regrouping, SignedRegroup, Stranded, declared, is_majority, pooled
from mentalcards.referee.seating.members import read_locks
from mentalcards.referee.state import CARRY_ON, State

SUCCESSOR_LOCKS_STEP: Final = -1
"""The step in the context of a `Regroup`'s lock proof: one that no other proof can have."""


class SingleAttempt(Regrouping):
    def __init__(self, state: State, record: Record) -> None:
        self._state, self._record = state, record
        self._left: set[bytes] = set()
        self._earlier: list[SignedRegroup] = []
        self._open_table()

    @property
    def regroups(self) -> Collection[SignedRegroup]:
        return [*self._earlier, *self._by_seat.values()]

    @property
    def frozen(self) -> bool:
        return bool(self.leavers)

    def has_left(self, table: bytes) -> bool:
        return table in self._left

    def take(self, line: Line) -> bool:
        """Even from a player who has left: the lines that survivors pool may complete the phase in which one quits."""
        state = self._state
        if line.table != state.table:
            return False
        with held_against(line):
            regroup = SignedRegroup.read(line, self._last_played.get(line.seat))
            assert regroup.message.locks
            context = Context(state.table, SUCCESSOR_LOCKS_STEP, state.seating.key_of(line.seat))
            self._locks[line.seat] = read_locks(context, regroup.message.locks)
        self._by_seat[line.seat] = regroup
        self._record.accept(line)
        for each in self._record.places.waiting_from(line.seat, line.table):
            self.hold_to_regroups(each)
        return True

    def leaves_room_for(self, line: Line) -> bool:
        """What every regroup cites may be played, or a cheat could hide behind its own."""
        agreed = self._agreed()
        if pooled(agreed).includes(line) if agreed else all(each.history.includes(line) for each in self.leavers):
            return True
        # A line that comes too late to be played can still be false, and evidence outranks absence.
        if line.content not in self._tried:
            self._tried.add(line.content)
            with held_against(line):
                self.procedure.phase.try_out(line)
        return False

    def note(self, line: Line) -> None:
        if line.at.round != ASIDE_ROUND:
            self._last_played[line.seat] = line

    def settle(self) -> bool:
        state, record, phase = self._state, self._record, self.procedure.phase
        if not (regroups := self._agreed()):
            return False
        self.procedure.dealing.check_proofs()
        if not (cited := pooled(regroups)).is_held(phase):
            return False
        # The survivors' lines, put together, may have completed the phase that they cite.
        last = phase if phase.at == cited.at else self.procedure.last_phase
        if last is not phase and (not last or (last.at, frozenset(last.speakers)) != (cited.at, cited.holds)):
            raise Stranded("the other players started a new table from a history that ends before ours")
        if any(regroup.history.at == cited.at and last and regroup.line.after != last.history for regroup in regroups):
            return False
        for late in [line for line in phase.lines.values() if not cited.includes(line)]:
            record.places.forget(phase.lines.pop(late.seat))
        for stray in self._by_seat.keys() - regroups[0].by:
            record.places.forget(self._by_seat[stray].line)
        state.extend_history([*record.write_phase(phase), *(record.write(regroup.line).line for regroup in regroups)])
        self._left.add(state.table)
        self._earlier += regroups
        self._succeed(phase, regroups)
        self._open_table()
        return True

    def _open_table(self) -> None:
        self._by_seat: dict[Person, SignedRegroup] = {}
        self._locks: dict[Person, PublicLocks] = {}
        self._last_played: dict[Person, Line] = {}
        self._tried: set[bytes] = set()
        self.procedure = Procedure(self._state, self._record)

    def _agreed(self) -> list[SignedRegroup]:
        """The regroups of a majority that all name that very majority, in seat order, if there is one."""
        seated = self._state.seating.seated
        for regroup in self._by_seat.values():
            alike = [each for _, each in sorted(self._by_seat.items()) if each.by == regroup.by]
            if len(alike) == len(regroup.by) and is_majority(regroup.by, [seated]) and len(seated) > 1:
                return alike
        return []

    def _succeed(self, interrupted: AnyPhase, regroups: Sequence[SignedRegroup]) -> None:
        """Turn the state into that of the successor table. Its history already ends with the regroups."""
        state, by = self._state, regroups[0].by
        absent = tuple(seat for seat in state.seating.seated if seat not in by)
        survivors = tuple(seat for seat in state.seating.seated if seat in by)
        # An absentee may hold every closing Verify, and have taken the result as final. So it must be.
        signed_by_all = isinstance(interrupted, Closing) and interrupted.lines.keys() >= set(survivors)
        if signed_by_all and isinstance(interrupted, Closing) and not isinstance(interrupted.command, lang.EndGame):
            finish_deal(state, interrupted, leaving=())  # They say so again, when the successor's first step closes.
            start_deal(state)
        elif signed_by_all:
            state.series.last_deal_played = state.series.begun = True
            state.deal.underway = False  # It was ended by agreement, so nobody forfeits anything.
        state.outputs.append(declared(state, interrupted, by, void=state.missing is None))
        state.seating.seated = state.seating.voters = survivors
        for seat in (regroup.line.seat for regroup in regroups):
            state.seating.members[seat] = replace(state.seating.members[seat], locks=self._locks[seat])
        state.missing = tuple(sorted((*(state.missing or ()), *absent)))
        state.terms = state.terms.modified(None, CARRY_ON.properties)
        state.table = digest("successor", state.history)
