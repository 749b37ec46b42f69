"""Which `Regroup` is due. It follows from signed lines alone, so honest peers that are linked agree on it.

A certificate is *in play* while its phase is open, and from then on if somebody has signed a `Regroup` in that phase,
for that signer can go no further. Any other is too old to have stopped anyone. With one in play a `Regroup` is due.
It leaves out the certificate's seat, unless the certificate has *ended* because play has moved on.

Whenever the survivors could change, the attempt's number rises, and nothing else raises it. So nobody can outbid.

| A certificate in play                 | Adds | Its seat is |
|---------------------------------------|------|-------------|
| whose phase is open                   | 1    | left out    |
| whose phase a late line has completed | 2    | left out    |
| that has ended                        | 3    | kept        |

An attempt can still form after one of its signers has gone on to a higher one. That signer may not confirm it, so the
table is *stillborn*. Another `Regroup` is due at once, above all earlier numbers, and the old certificates stand.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

from mentalcards.language import Person
from mentalcards.referee.procedure import Procedure
from mentalcards.referee.regrouping.certificates import Certificates, Charge
from mentalcards.referee.regrouping.regroups import SignedRegroup, is_majority
from mentalcards.referee.seating import roster
from mentalcards.rules.questions import Mode

_OPEN, _PASSED, _ENDED = 1, 2, 3
_GAP: Final = 64
"""Numbers that a successor leaves unused: a seat that was left out may have signed one for the table before."""
_NUMBERS_KEPT: Final = 256


def highest_kept(attempt: int, signed: Collection[int]) -> int:
    """A `Regroup` up to this number is kept, whatever else its signer sends. No other can count.

    Any attempt that a majority has `signed` may be stillborn, and so put a gap below the number that is due.
    """
    return attempt + _NUMBERS_KEPT + _GAP * len(signed)


class Due(NamedTuple):
    number: int
    by: frozenset[Person]
    against: Person | None
    awaited: tuple[Person, ...]
    """Those whose turn it is to sign it."""


@dataclass(frozen=True)
class Reckoning:
    procedure: Procedure
    certificates: Certificates
    regroups: Collection[SignedRegroup]
    signed: Mapping[int, frozenset[Person]]
    """The survivors of each attempt that a majority has signed, whether or not we followed it."""

    def due(self) -> Due | None:
        state, highest, carried = self.procedure.state, 0, list[Charge]()
        tables = {*self.signed, *(each.moment.attempt for each in self.certificates.held), state.attempt}
        for attempt in sorted(each for each in tables if each <= state.attempt):
            stillborn = any(
                each.line.seat in self.signed.get(attempt, ()) and each.skips(attempt) and each.number <= highest
                for each in self.regroups
            )
            first = attempt + _GAP if attempt else 0
            base, own = highest + _GAP if stillborn else first, self._in_play(attempt)
            carried = [*carried, *own] if stillborn else own
            highest = base + _ENDED * len(own)  # No honest seat has signed a higher number there.
        if not stillborn and not own:
            return None
        number = base + sum(map(self._weight, own))
        standing = sorted((each for each in carried if self._weight(each) != _ENDED), reverse=True)
        by = self._survivors(standing)
        dismissed = (each.seat for each in standing if each.dismissed and each.seat not in by)
        against = next((seat for seat in dismissed if roster.may_vote_away(state, seat)), None)
        return Due(number, by, against, self._awaited(number, by))

    def _in_play(self, attempt: int) -> list[Charge]:
        state = self.procedure.state
        kept = highest_kept(state.attempt, self.signed)
        held = [each for each in self.certificates.held if each.moment.attempt == attempt]
        stopped_at = {
            (each.line.table, each.history.at, each.line.after)
            for each in self.regroups
            if each.line.seat in state.seating.electorate and attempt < each.number <= kept
        }
        starts = [
            each.moment.at
            for each in held
            if self._weight(each) == _OPEN or (each.moment.table, each.moment.at, each.moment.history) in stopped_at
        ]
        return [each for each in held if starts and each.moment.at >= min(starts)]

    def _weight(self, charge: Charge) -> int:
        state = self.procedure.state
        if charge.moment.progress != state.progress or self._has_moved(charge):
            return _ENDED
        return _OPEN if charge.moment.history == state.history else _PASSED

    def _has_moved(self, charge: Charge) -> bool:
        """A regrouping would commit that move, so those who missed it cannot have known what is now at stake."""
        state, ballots = self.procedure.state, self.procedure.undecided
        question, proposal = state.question, ballots and ballots.proposals.get(charge.seat)
        if not ballots or not question or not proposal or not proposal.move or not state.deal.underway:
            return False
        is_about_it = charge.moment.history == ballots.history and charge.owed == charge.moment.attempt
        return is_about_it and question.mode is Mode.ONE and len(question.offers) == 1

    def _survivors(self, newest_first: Iterable[Charge]) -> frozenset[Person]:
        """If no majority would remain, the oldest certificates are set aside: their seats may be awake again."""
        state = self.procedure.state
        by = state.seating.electorate
        for charge in newest_first:
            if not is_majority(by - {charge.seat}, state.seating.quorums):
                break
            by -= {charge.seat}
        return by

    def _awaited(self, number: int, by: frozenset[Person]) -> tuple[Person, ...]:
        """Whoever has signed the least goes first.

        Or a cheat could hold one attempt back until the others had signed the next, and so make each table stillborn.
        """
        state, reached = self.procedure.state, dict.fromkeys(by, 0)
        for each in self.regroups:
            if each.aim == (number, state.attempt, state.table, by) and self._is_held(each):
                reached.pop(each.line.seat, None)
            elif each.line.seat in reached and state.attempt < each.number <= number:
                reached[each.line.seat] = max(reached[each.line.seat], each.number)
        # Whoever is about to lose its vote goes last, as its Regroup alone would stop nobody.
        turns = {seat: (signed, seat not in state.seating.voters) for seat, signed in reached.items()}
        return tuple(sorted(seat for seat, turn in turns.items() if turn == min(turns.values())))

    def _is_held(self, regroup: SignedRegroup) -> bool:
        moment, phase = self.certificates.moments.get(regroup.line.after), self.procedure.phase
        if not moment or (moment.table, moment.at) != (regroup.line.table, regroup.history.at):
            return False
        return regroup.history.holds <= (phase.lines.keys() if moment.at == phase.at else moment.speakers)
