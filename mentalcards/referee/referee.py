"""The one referee. Our own lines, other peers' lines, a resumed journal and an audit all pass through `receive`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from mentalcards.errors import GameError
from mentalcards.language import Person
from mentalcards.referee import events
from mentalcards.referee.lines.asides import AsideIntake
from mentalcards.referee.lines.evidence import Incriminating, convict, held_against
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, Disproved, Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.lines.record import Record
from mentalcards.referee.outputs import Output
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.procedure import Procedure
from mentalcards.referee.regrouping.certificates import is_charge
from mentalcards.referee.regrouping.due import Due
from mentalcards.referee.regrouping.regroups import Regrouping, Stranded
from mentalcards.referee.regrouping.version1 import SingleAttempt
from mentalcards.referee.regrouping.version2 import NumberedAttempts
from mentalcards.referee.seating.founding import Founding
from mentalcards.referee.state import Advance, State
from mentalcards.rules import Player
from mentalcards.rules.engine.cards.layout import Layout


class Referee:
    def __init__(self, founding: Founding, is_audit: bool = False) -> None:
        """From version 2, a player whom the table does not need cannot stop it. An audit convicts anyone."""
        line, state, self.game_error = founding
        """Why the game's code is missing, or how it failed."""
        self.outcome: events.Outcome | None = None
        self._record = record = Record()
        self._places, self._asides, self._closed = record.places, AsideIntake(record), False
        state.outputs = record.outputs
        record.accept(line)
        record.write(line)
        record.outputs.append(events.Seated(state.player(line.seat)))
        state.extend_history([line])
        self._is_audit = is_audit
        way = NumberedAttempts if state.protocol.numbers_attempts else SingleAttempt
        self.regrouping: Regrouping = way(state, record)

    @property
    def state(self) -> State:
        return self.regrouping.procedure.state

    @property
    def phase(self) -> AnyPhase:
        return self.regrouping.procedure.phase

    @property
    def last_phase(self) -> AnyPhase | None:
        return self._procedure.last_phase

    @property
    def undecided(self) -> Ballots | None:
        """The first round of the step whose ballots are being cast."""
        return self._procedure.undecided

    @property
    def layout_as_known(self) -> Layout:
        """Without what has been committed and not yet carried out."""
        return self._procedure.dealing.undone or self.state.deal.layout

    @property
    def attempts(self) -> NumberedAttempts | None:
        """None at a table of version 1, which waits for an absentee."""
        return self.regrouping if isinstance(self.regrouping, NumberedAttempts) else None

    @property
    def due(self) -> Due | None:
        return self.attempts.due if self.attempts else None

    @property
    def frozen(self) -> bool:
        """The table is being left for a successor, so no seat signs for it any more."""
        return self.regrouping.frozen

    @property
    def unwritten(self) -> list[Line]:
        """How the transcript would end if it stopped now. Without a `Regroup`, whom it froze would look silent."""
        leavers = self.regrouping.leavers[:1] if self.attempts and (self.frozen or self._is_audit) else []
        lines = [line for seat, line in self.phase.lines.items() if seat not in self.phase.cited]
        return sorted(lines, key=lambda line: (line.at, line.seat)) + [each.line for each in leavers]

    @property
    def written(self) -> int:
        """How many lines the transcript has."""
        return self._record.written

    @property
    def has_unchecked_proofs(self) -> bool:
        return not self.outcome and bool(self._procedure.dealing.unchecked)

    def take_outputs(self) -> list[Output]:
        taken = self._record.outputs[:]
        self._record.outputs.clear()
        return taken

    def receive(self, line: Line) -> Reception:
        # Even after the end, a second line for one place is evidence.
        if self._closed or (self.outcome and self.outcome.status != "complete") or line.version != self.state.version:
            return Reception.IGNORED
        if line.seat not in self.state.seating.members:
            return Reception.UNPLACED
        if self.attempts and is_charge(line):
            return Reception.IGNORED if self.outcome else self.attempts.take_charge(line)
        if line.at.round == ASIDE_ROUND:
            return self._receive_aside(line)
        earlier = self._places.content_at(line.slot)
        if earlier == line.content:
            return Reception.DUPLICATE
        if not line.is_signed_by(self.state.seating.members[line.seat].key):
            return Reception.FORGED
        with self._ending_on_failure():
            if earlier:
                self._convict_of_conflict(line)
            if not self.outcome:
                self.regrouping.hold_to_regroups(line)
            self._places.waiting[line.slot] = line
        while self._advance():
            pass
        self._places.trim(line.seat)
        if self._places.is_accepted(line) or (earlier and self.outcome and self.outcome.status == "cheating"):
            return Reception.ACCEPTED
        return Reception.UNPLACED if self._places.waiting.get(line.slot) is line else Reception.IGNORED

    def is_taken(self, line: Line) -> bool:
        """Whether its signer has already signed anything for its place."""
        return self._places.content_at(line.slot) is not None

    def unplayed(self, seat: Person) -> list[Line]:
        """What this player has signed for the present table, and our history has no room for yet."""
        return self._places.waiting_from(seat, self.state.table)

    def leap(self, advance: Advance, written: int) -> None:
        """Between deals: pass over deals in which nobody was regrouping. The caller sees to their being checked."""
        assert self.attempts
        self._record.written = written
        with self._ending_on_failure():
            self.attempts.leap(advance)

    def recall(self, line: Line) -> None:
        """A line that was played in a deal that we have leapt over."""
        self._places.accept(line)

    def check_proofs(self) -> None:
        """A shuffle's proofs are checked together at its end. Call this when that end is slow to come."""
        if self.has_unchecked_proofs:
            with self._ending_on_failure():
                self._procedure.dealing.check_proofs()

    def stop(self, status: Literal["abandoned", "paused", "left"], reason: str) -> None:
        """End the table for this peer alone, for a reason that no line shows. Evidence outranks any such reason."""
        self.check_proofs()
        if not self.outcome:
            self._record.write_phase(self.phase)
            for line in self.unwritten:
                self._record.write(line)
            self.outcome = events.Outcome(status, self.state.history.hex().upper(), reason)

    def close(self) -> None:
        """Take no more lines, so that the outcome can no longer change."""
        self._closed = True

    @property
    def _procedure(self) -> Procedure:
        return self.regrouping.procedure

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (Incriminating, Disproved) as found:
            if isinstance(found, Disproved) or self._stops_the_table(found.lines[-1]):
                self._record.write_phase(self.phase)
                self.outcome = convict(self.state, self._record, found)
            else:
                self._places.discard(found.lines[-1])
        except GameError as error:
            self.game_error = error
            self.stop("abandoned", str(error))
        except Stranded as error:
            self.stop("abandoned", str(error))

    def _stops_the_table(self, evidence: Line) -> bool:
        """Two parting lines leave the others with two histories, which only the next phase would bring to light."""
        latest = self.last_phase.lines.values() if self.last_phase else ()
        may_split = any(line.slot == evidence.slot and line.content != evidence.content for line in latest)
        return self._is_audit or not self.attempts or evidence.seat in self.state.seating.electorate or may_split

    def _receive_aside(self, line: Line) -> Reception:
        reception, written = Reception.IGNORED, self._record.written
        if not self.outcome:
            with self._ending_on_failure():
                reception = self._asides.receive(self.state, line)
            if self.outcome:
                return Reception.ACCEPTED
        if self._record.written > written:
            self.regrouping.note(line)
        return reception

    def _advance(self) -> bool:
        with self._ending_on_failure():
            return not self.outcome and (self._take_next() or self.regrouping.settle())
        return not self.outcome

    def _take_next(self) -> bool:
        state, phase, regrouping = self.state, self.phase, self.regrouping
        for line in list(self._places.waiting.values()):
            current = line.table == state.table
            if line.at.round == REGROUP_ROUND and regrouping.take(line):
                return True
            if regrouping.has_left(line.table) or (current and line.position < state.position):
                del self._places.waiting[line.slot]  # Its phase closed without it, so nobody asked for it.
                continue
            due = current and line.position == state.position and phase.owed_by(line.seat) and phase.binds(line)
            if due and regrouping.leaves_room_for(line):
                self._play(line)
                return True
        return False

    def _play(self, line: Line) -> None:
        try:
            with held_against(line):
                said = self.phase.judge(line, line.messages())
        except GameError:
            self._record.accept(line)  # Pass it on, so that the others stop for the same reason.
            raise
        with self._record.quietly(self.regrouping.was_played(line)):
            digest = self._procedure.take(line, said)
        self.regrouping.note(line)
        if digest:
            self.outcome = events.Outcome("complete", digest.hex().upper(), unsigned=self._did_not_sign())

    def _did_not_sign(self) -> tuple[Player, ...]:
        return tuple(
            player for player in self.state.seating.named_standings() if player.seat not in self.state.seating.voters
        )

    def _convict_of_conflict(self, line: Line) -> None:
        first = self._places.waiting.get(line.slot) or self.regrouping.regroup_at(line.slot)
        why = "signed two different messages for one place"
        raise Incriminating([first, line] if first else [line], "two_lines_for_one_place", why)
