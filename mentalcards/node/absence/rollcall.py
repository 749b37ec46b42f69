"""The roll call: when this peer says that a player is missing.

Nothing can prove who was silent, so each peer speaks for itself. Once a seat has used up its time, we make sure that
our neighbours and we hold the same lines, wait a moment more, and sign `Missing`. That binds us to nothing. When a
majority has signed it, the lines are a *certificate*, and everyone signs a `Regroup` without that seat
(`referee/regrouping/due.py`). Whoever does not is missed in the same way.

Nothing that another player says makes us sign, so a minority cannot have an honest seat left out. And everyone passes
on every such line, so it cannot have honest peers disagree.

| The absence                           | A person's peer signs      | A program's peer signs  |
|---------------------------------------|----------------------------|-------------------------|
| is cheap                              | by the clock               | by the clock            |
| is cheap, but leaves too few to play  | once `wait` has run out    | once `wait` has run out |
| is costly                             | only on its player's word  | as if it were cheap     |
| is from a paused table                | only on its player's word  | only on its word        |

The word serves in every row. A person with no stake in the deal also signs once all who have one have signed.
"""

from mentalcards.errors import Refusal
from mentalcards.language import Person
from mentalcards.node.absence.attendance import Attendance
from mentalcards.node.absence.clock import Clock
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.node.owner import Owner
from mentalcards.node.snapshot import Away
from mentalcards.referee.regrouping.certificates import Charge
from mentalcards.referee.seating.costs import Cost, cost_of_absence, has_stake
from mentalcards.seat import Seat


class RollCall:
    def __init__(self, seat: Seat, clock: Clock, attendance: Attendance, neighbours: Neighbours, owner: Owner) -> None:
        self._attendance = attendance
        self._seat, self._clock, self._neighbours, self._owner = seat, clock, neighbours, owner
        self._asked_at: dict[Charge, float] = {}
        """When we asked our links for each line that is overdue."""
        self._words: dict[Person, tuple[int, Cost]] = {}
        """Our player's word holds until play moves on, or more is at stake."""
        self._hold_until = 0.0

    @property
    def away(self) -> tuple[Away, ...]:
        state, due = self._seat.state, self._seat.referee.due
        if not due and not self._overdue:
            return ()
        left_out = (state.seating.electorate - due.by).intersection(state.seating.voters) if due else frozenset()
        return tuple(
            Away(state.player(seat), self._clock.spent(seat), self._cost(seat).stake, not self._needs_a_word(seat))
            for seat in sorted({*self._overdue, *left_out})
            if seat != self._seat.me and not self._seat.referee.outcome
        )

    @property
    def must_decide(self) -> bool:
        asks = self._owner.absence == "ask" or self._seat.terms.paused
        can_act = asks and self._seat.chair is not None and self._seat.referee.attempts is not None
        return can_act and any(not self._is_decided(self._seat.charge_against(seat)) for seat in self._overdue)

    @property
    def playing_on(self) -> bool:
        return any(self._has_word(each.player.seat) for each in self.away)

    @property
    def lets_a_move_come(self) -> bool:
        """Whether our `Regroup` waits a grace, because a seat with a stake that it leaves out is here after all.

        That seat may have moved before the certificate reached it. Were we to sign before its move reached us, a cheat
        could cite the move, and so take a stake that nobody was asked about.
        """
        me, is_here = self._seat.me, any(map(self._attendance.is_here, self._losing_a_stake))
        return is_here and me is not None and self._clock.spent(me) < self._clock.grace

    def play_on(self) -> None:
        if not (away := self.away):
            raise Refusal("not_now", "nobody is away")
        self._hold_until = 0
        for seat in (each.player.seat for each in away):
            self._words[seat] = self._seat.state.progress, self._cost(seat)

    def wait_longer(self) -> None:
        self._hold_until = self._clock.awake + self._clock.timeout
        self._words.clear()

    def tick(self, is_up_to_date: bool) -> None:
        seat, now = self._seat, self._clock.awake
        may_call = is_up_to_date and self._neighbours.feeds and seat.chair and seat.me in seat.seating.electorate
        charges = [seat.charge_against(each) for each in self._overdue] if may_call and seat.referee.attempts else []
        if not self._asked_at.keys() >= set(charges):
            self._neighbours.compare_lines()
        self._asked_at = {each: self._asked_at.get(each, now) for each in charges}
        graces = 2 if charges and self._losing_a_stake else 1  # The others may be letting a move come.
        for charge, asked_at in self._asked_at.items():
            if now >= max(asked_at + graces * self._clock.grace, self._hold_until) and self._is_decided(charge):
                seat.sign_charge(charge)

    @property
    def _overdue(self) -> list[Person]:
        return [seat for seat in self._clock.overdue if seat != self._seat.me]

    @property
    def _losing_a_stake(self) -> list[Person]:
        state, due = self._seat.state, self._seat.referee.due
        return [seat for seat in state.seating.electorate - due.by if has_stake(state, seat)] if due else []

    def _is_decided(self, charge: Charge) -> bool:
        seat, clock = charge.seat, self._clock
        if self._has_word(seat) or not self._needs_a_word(seat):
            return True
        if self._seat.terms.paused:
            return False
        if self._owner.absence == "ask" and not self._cost(seat).cheap:
            return self._stakeholders_have_signed(charge)
        return not self._leaves_too_few(seat) or clock.spent(seat) >= clock.limit(seat) + self._owner.wait

    def _has_word(self, seat: Person) -> bool:
        return self._words.get(seat) == (self._seat.state.progress, self._cost(seat))

    def _needs_a_word(self, seat: Person) -> bool:
        return self._seat.terms.paused or not self._cost(seat).cheap or self._leaves_too_few(seat)

    def _cost(self, seat: Person) -> Cost:
        """A move that is signed and not yet agreed may stake anything, and would stand."""
        state, ballots = self._seat.state, self._seat.referee.undecided
        if seat not in state.seating.voters:
            return Cost(cheap=True, stake=0)
        cost, proposal = cost_of_absence(state, seat), ballots and ballots.proposals.get(seat)
        return cost._replace(cheap=False) if proposal and proposal.move else cost

    def _leaves_too_few(self, seat: Person) -> bool:
        state = self._seat.state
        staying = set(state.seating.dealt_in).difference(self._overdue, [seat])
        return seat in state.seating.dealt_in and len(staying) < state.terms.fewest and not state.is_over()

    def _stakeholders_have_signed(self, charge: Charge) -> bool:
        """Or a folded player who is making tea would block the majority."""
        state, attempts = self._seat.state, self._seat.referee.attempts
        stakeholders = {seat for seat in state.seating.voters if has_stake(state, seat)}.difference(self._overdue)
        return bool(stakeholders and attempts and stakeholders <= attempts.certificates.signers(charge))
