"""Regrouping in version 2: numbered attempts, of which a referee follows the highest that a majority has signed.

It is Paxos with histories for values. A `Regroup` is a promise, and a successor's first line accepts it. A referee
plays every line that it can, so it may have gone past the history that an attempt cites, or into another successor.
It then starts again from a copy of the state that it made between deals.
"""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from mentalcards import limits
from mentalcards.crypto.hashing import digest
from mentalcards.language import Person, Position
from mentalcards.referee.between_deals import start_deal
from mentalcards.referee.lines.evidence import Incriminating, held_against
from mentalcards.referee.lines.line import ASIDE_ROUND, Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.lines.record import Record
from mentalcards.referee.outputs import Accepted, BetweenDeals, Rewound
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.digests import Closing, Confirming
from mentalcards.referee.procedure import Procedure
from mentalcards.referee.regrouping.attempts import Attempt, Attempts
from mentalcards.referee.regrouping.certificates import Certificates, Charge, Moment
from mentalcards.referee.regrouping.due import Due, Reckoning, highest_kept
from mentalcards.referee.regrouping.regroups import History, Quorums, Regrouping, SignedRegroup, declared, is_majority
from mentalcards.referee.seating import roster
from mentalcards.referee.state import CARRY_ON, Advance, State


@dataclass
class _Signed:
    """What the transcript shows of each player that a later `Regroup` could contradict."""

    last_played: dict[tuple[bytes, Person], Line] = field(default_factory=dict)
    confirmed: frozenset[tuple[Person, int]] = frozenset()
    """Each seat that has signed the first phase of a successor, with the number of that successor's attempt."""


@dataclass
class _Checkpoint:
    state: State
    signed: _Signed
    written: int
    lines: dict[bytes, Line] = field(default_factory=dict)
    """All that have been played since, on any branch, and the chat."""


@dataclass
class _Table:
    """One of our history that may yet be left anew, from the phase `earliest` or a later one."""

    id: bytes
    earliest: Position
    quorums: dict[Position, Quorums] = field(default_factory=dict)

    def quorums_at(self, at: Position) -> Quorums:
        """For a phase that we have not reached, the least that it can ask."""
        reached = max(position for position in self.quorums if position <= at)
        return self.quorums[reached][-1:] if max(self.quorums) < at else self.quorums[reached]


class NumberedAttempts(Regrouping):
    def __init__(self, state: State, record: Record) -> None:
        self._record, self._attempts, self.certificates = record, Attempts(), Certificates()
        self._planned: list[Attempt] = []
        self._taken: list[Attempt] = []
        self._told: set[int] = set()
        self._ever_confirmed: set[tuple[Person, int]] = set()
        """No rewind takes a signature back, though the transcript loses it."""
        self._left: set[bytes] = set()
        self._again: dict[bytes, Line] = {}
        self._checkpoints: list[_Checkpoint] = []
        self._keys: dict[Person, bytes] = {}
        self._start(state, _Signed())

    @property
    def regroups(self) -> Collection[SignedRegroup]:
        return self._attempts.regroups

    @property
    def frozen(self) -> bool:
        return self.due is not None

    @property
    def due(self) -> Due | None:
        if not self.certificates.held:
            return None
        signed = {number: each.by for number, each in self._attempts.signed(self._could_be_a_majoritys).items()}
        return Reckoning(self.procedure, self.certificates, self.regroups, signed).due()

    @property
    def moment(self) -> Moment:
        return self.certificates.moments[self._state.history]

    def take_charge(self, line: Line) -> Reception:
        charge = self.certificates.read(line)
        if not charge or charge.seat not in self._state.seating.members or not self._could_be_owed(charge):
            return Reception.IGNORED
        if line.seat in self.certificates.signers(charge):
            return Reception.DUPLICATE
        if not line.is_signed_by(self._state.seating.members[line.seat].key):
            return Reception.FORGED
        self.certificates.add(charge, line.seat)
        self._record.outputs.append(Accepted(line))
        return Reception.ACCEPTED

    def is_barred(self, seat: Person) -> bool:
        """Whether it has left this table, or signed a later attempt and so promised not to accept it."""
        own = (each for each in self.regroups if each.line.seat == seat)
        return any(each.line.table == self._state.table or self._bars_confirming(each) for each in own)

    def would_skip(self, seat: Person, number: int) -> bool:
        """Whether signing this attempt would go back on a successor that the seat has accepted."""
        return any(each == seat and self._state.attempt < accepted < number for each, accepted in self._ever_confirmed)

    def has_left(self, table: bytes) -> bool:
        return table in self._left

    def take(self, line: Line) -> bool:
        if len(line.text) > limits.REGROUP_BYTES:
            self._record.places.discard(line)
            return True
        with held_against(line):
            regroup = SignedRegroup.read(line, self._signed.last_played.get((line.table, line.seat)))
        if any(seat == line.seat and regroup.skips(number) for seat, number in self._signed.confirmed):
            raise _two_successors([line])
        self._record.places.discard(line)
        is_recent = regroup.number > self._checkpoints[0].state.attempt
        always_kept = highest_kept(self._state.attempt, self._attempts.signed(self._could_be_a_majoritys))
        if is_recent and self._attempts.add(regroup, always_kept):
            self._record.accept(line)
            for each in self._record.places.waiting_from(line.seat, line.table):
                self.hold_to_regroups(each)
        return True

    def leaves_room_for(self, line: Line) -> bool:
        if self._planned and not self._planned[0].cited.includes(line):
            return False
        self.hold_to_regroups(line)
        for regroup in self.regroups:
            if regroup.line.seat == line.seat and self._bars_confirming(regroup) and regroup.skips(self._state.attempt):
                raise _two_successors([regroup.line, line])
        return True

    def was_played(self, line: Line) -> bool:
        return line.content in self._again

    def note(self, line: Line) -> None:
        self._checkpoints[-1].lines[line.content] = line
        written_before = self._again.pop(line.content, None)
        if line.at.round == ASIDE_ROUND:
            if not written_before:  # A sender's times must rise through the transcript, so its older chat is lost.
                self._abandon(lambda each: each.seat == line.seat and each.at.round == ASIDE_ROUND)
            return
        self._signed.last_played[line.table, line.seat] = line
        phase, last = self.procedure.phase, self.procedure.last_phase
        played_in = phase if line.position == phase.at else last
        if isinstance(played_in, Confirming) and played_in.opens_table:
            self._signed.confirmed |= {(line.seat, self._state.attempt)}
            self._ever_confirmed |= self._signed.confirmed
        if played_in is not phase:
            # Everyone has signed in such a phase, so no honest player can cite a history that stops before it.
            if isinstance(last, Closing | Confirming):
                self._forget_before(self._state.attempt, last.at)
            # Likewise nobody can have stopped for an earlier certificate.
            if last and self._state.seating.electorate <= last.lines.keys():
                self.certificates.forget_before(self._state.attempt, last.at)
            self._note_new_phase()

    def settle(self) -> bool:
        if self._planned and self._planned[0].cited.is_held(self.procedure.phase):
            attempt = self._planned[0]
            self.procedure.dealing.check_proofs()
            if self._is_valid(attempt):
                with self._record.quietly(attempt.number in self._told):
                    self._succeed(self._planned.pop(0))
            else:
                self._attempts.reject(attempt)
                self._planned = []
            return True
        above = self._planned[-1].number if self._planned else self._state.attempt
        ways = self._attempts.ways(above, self._tables, self._could_be_a_majoritys)
        if not (way := next(filter(self._may_be_followed, ways), None)):
            return False
        self._planned = way
        phases = filter(None, [self.procedure.last_phase, self.procedure.phase])
        cited = way[0].cited
        past = [line for phase in phases for line in phase.lines.values() if not cited.includes(line)]
        if past or way[0].made_by != self._state.attempt:
            # A sleeper's late closing line is left out too, but that takes nothing back.
            later = (last := self.procedure.last_phase) is not None and last.at.step > cited.at.step
            undoes_play = later or any(line.text.startswith("Play ") for line in past)
            # A move stands without its last votes, but a showdown does not without its last key.
            script, in_keys = self._state.deal.script, not isinstance(last, Ballots)
            undone = undoes_play or (in_keys and cited.at.step < self.procedure.phase.at.step)
            result = script.result if script and undone else None
            self._rewind(undoes_play or bool(result), tuple(player.seat for player in result.winners) if result else ())
        return True

    def leap(self, advance: Advance) -> None:
        self._checkpoints = []
        self._restart(self._state.advanced(advance), self._signed)

    @property
    def _state(self) -> State:
        return self.procedure.state

    def _could_be_owed(self, charge: Charge) -> bool:
        """So that a cheat cannot make up charges without end."""
        highest = due.number if (due := self.due) else self._state.attempt
        return charge.owed <= (charge.moment.attempt if charge.dismissed else max(highest, charge.moment.attempt))

    def _bars_confirming(self, regroup: SignedRegroup) -> bool:
        phase = self.procedure.phase
        opening = isinstance(phase, Confirming) and phase.opens_table and regroup.line.seat in phase.speakers
        return opening and regroup.number > self._state.attempt

    def _start(self, state: State, signed: _Signed) -> None:
        self._signed, self.procedure = signed, Procedure(state, self._record)
        self._tables = {state.attempt: _Table(state.table, state.position)}
        self._note_new_phase()

    def _note_new_phase(self) -> None:
        state, phase = self._state, self.procedure.phase
        quorums = self._tables[state.attempt].quorums
        # The latest phase stands too, to show how far we have come.
        if len(quorums) > 1 and len(set(list(quorums.values())[-2:])) == 1:
            quorums.popitem()
        quorums[phase.at] = state.seating.quorums
        self.certificates.moments[state.history] = Moment(
            state.attempt,
            phase.at,
            state.history,
            state.table,
            state.progress,
            state.seating.quorums,
            frozenset(phase.speakers),
        )
        if isinstance(phase, Confirming):
            self._forget_former_holders()
        self._write_chat(up_to=state.position.step)
        if isinstance(phase, Ballots) and not phase.retrying and not state.deal.underway:
            copy = replace(state.between_deals(), position=Position(phase.at.step - 1, 1, 0))
            signed = _Signed(dict(self._signed.last_played), self._signed.confirmed)
            self._checkpoints = [*self._checkpoints[-1:], _Checkpoint(copy, signed, self._record.written)]
            oldest = self._checkpoints[0].state
            self._forget_before(oldest.attempt, Position(oldest.position.step + 1, 1, 0))
            self._taken = [each for each in self._taken if each.number > oldest.attempt]
            self._drop_regroups(lambda each: each.number <= oldest.attempt)
            if not self.regroups:
                self._record.outputs.append(BetweenDeals(copy, self._record.written))

    def _forget_former_holders(self) -> None:
        """A rewind can take back a `Join`. Whoever gets that seat number next has signed none of its lines."""
        keys = {seat: member.key.encoded for seat, member in self._state.seating.members.items()}
        if taken_over := {seat for seat, key in keys.items() if self._keys.get(seat, key) != key}:
            self._drop_regroups(lambda each: each.line.seat in taken_over)
            self._abandon(lambda each: each.seat in taken_over)
            for seat in taken_over:
                self._record.places.discard_all(seat)
        self._keys |= keys

    def _drop_regroups(self, unwanted: Callable[[SignedRegroup], bool]) -> None:
        for regroup in self._attempts.drop(unwanted):
            if regroup.line.content not in self._record.written_regroups:
                self._record.places.forget(regroup.line)

    def _abandon(self, unwanted: Callable[[Line], bool]) -> None:
        self._again = {content: line for content, line in self._again.items() if not unwanted(line)}

    def _forget_before(self, attempt: int, at: Position) -> None:
        self._tables = {number: table for number, table in self._tables.items() if number >= attempt}
        if table := self._tables.get(attempt):
            table.earliest = max(table.earliest, at)

    def _could_be_a_majoritys(self, attempt: Attempt) -> bool:
        return any(
            is_majority(attempt.by, table.quorums_at(max(at, table.earliest)))
            for table in self._tables.values()
            for at in (*table.quorums, attempt.cited.at)
        )

    def _may_be_followed(self, way: list[Attempt]) -> bool:
        """Enough to keep a minority from having us rewind. The rest is checked where each attempt is reached."""
        table, first = self._tables[way[0].made_by], way[0]
        if first.table != table.id or first.cited.at < table.earliest:
            return False
        if first.made_by == self._state.attempt and not self._could_reach(first.cited):
            return False
        return all(is_majority(attempt.by, table.quorums_at(first.cited.at)) for attempt in way)

    def _could_reach(self, cited: History) -> bool:
        """Or one signer could cite what never was, and have everyone go back and wait for it."""
        moments = self.certificates.moments.values()
        speakers = next((each.speakers for each in moments if each[:2] == (self._state.attempt, cited.at)), cited.holds)
        return cited.is_held(self.procedure.phase) and (cited.holds <= speakers or cited.holds >= speakers)

    def _is_valid(self, attempt: Attempt) -> bool:
        state, table, at = self._state, self._tables[self._state.attempt], attempt.cited.at
        phase = next(
            (each for each in (self.procedure.phase, self.procedure.last_phase) if each and each.at == at), None
        )
        if (
            not phase
            or attempt.table != state.table
            or at < table.earliest
            or not attempt.by <= state.seating.members.keys()
        ):
            return False
        if any(each.history.at == at and each.line.after != phase.history for each in attempt.regroups):
            return False
        target = self._voted_away(attempt)
        return is_majority(attempt.by, table.quorums_at(at)) and (target is None or roster.may_vote_away(state, target))

    def _voted_away(self, attempt: Attempt) -> Person | None:
        state = self._state
        votes = Counter(each.message.against for each in attempt.regroups if each.line.seat in state.seating.voters)
        carried = (
            seat for seat, count in votes.items() if 2 * count > len(state.seating.voters) and seat not in attempt.by
        )
        return None if state.deal.underway else next(carried, None)

    def _succeed(self, attempt: Attempt) -> None:
        state, record, phase = self._state, self._record, self.procedure.phase
        self._write_chat(up_to=None)
        lines = [*record.write_phase(phase), *(record.write(each.line).line for each in attempt.regroups)]
        quorums = self._tables[state.attempt].quorums_at(attempt.cited.at)
        self._left.add(state.table)
        self._taken.append(attempt)
        self._told.add(attempt.number)
        state.extend_history(lines)
        _leave_behind(state, phase, attempt.by, self._voted_away(attempt))
        state.seating.unconfirmed = (*quorums, frozenset(state.seating.voters), attempt.by)
        state.table, state.attempt = digest("successor", state.history), attempt.number
        self.procedure.interrupt(attempt.by)
        self._tables[state.attempt] = _Table(state.table, state.position)
        self._note_new_phase()

    def _rewind(self, undoes_play: bool, winners: tuple[Person, ...]) -> None:
        record, start = self._record, self._checkpoints[0]
        record.write_phase(self.procedure.phase)  # For the branch that is kept.
        self._again |= {content: line for each in self._checkpoints for content, line in each.lines.items()}
        self._planned[:0] = [each for each in self._taken if each.number <= self._planned[0].made_by]
        for attempt in self._taken:
            self._left.discard(attempt.table)
            record.written_regroups.difference_update(each.line.content for each in attempt.regroups)
        for line in self._again.values():
            if line.at.round != ASIDE_ROUND:
                record.places.take_back(line)
        self._taken, self._checkpoints, record.written = [], [], start.written
        record.outputs.append(Rewound(start.written, undoes_play, winners))
        self._restart(start.state.between_deals(), start.signed)

    def _restart(self, state: State, signed: _Signed) -> None:
        with self._record.quietly(told_before=True):
            start_deal(state)
            self._start(state, signed)

    def _write_chat(self, up_to: int | None) -> None:
        """After a rewind, the chat goes back into the transcript at about the place that it had."""
        state = self._state
        for line in [each for each in self._again.values() if each.at.round == ASIDE_ROUND]:
            if line.table != state.table or not self._checkpoints or (up_to is not None and line.at.step > up_to):
                return
            if state.seating.has_voice(line.seat):
                self.note(self._record.write(line).line)
            self._again.pop(line.content, None)


def _leave_behind(state: State, phase: AnyPhase, by: frozenset[Person], voted_away: Person | None) -> None:
    absent, target = (
        [seat for seat in state.seating.voters if seat not in by],
        None if voted_away is None else state.player(voted_away),
    )
    state.untold += (replace(declared(state, phase, by, void=False), voted_away=target),)
    if voted_away is not None:
        state.outputs.append(roster.unseat(state, voted_away))
    for seat in absent:
        roster.put_out(state, seat, "absent")
    state.deal.company.lose(absent)
    state.seating.voters = tuple(seat for seat in state.seating.voters if seat in by) or tuple(sorted(by))
    state.terms = state.terms.modified(None, CARRY_ON.properties)


def _two_successors(lines: list[Line]) -> Incriminating:
    return Incriminating(lines, "two_successors", "accepted a new table, and also tried to start another in its place")
