"""Voting a player away. People vote at any time, and between deals their peers make a certificate of it."""

from typing import Final

from mentalcards.language import Person
from mentalcards.node.absence.clock import Clock
from mentalcards.referee.regrouping.regroups import is_majority
from mentalcards.referee.seating import roster
from mentalcards.seat import Seat

_DEALS_IN_FORCE: Final = 2


class Dismissal:
    def __init__(self, seat: Seat, clock: Clock) -> None:
        self._seat, self._clock = seat, clock
        self._votes: dict[tuple[Person, Person], int] = {}
        """For each voter and whom it is against, the number of deals that were finished then."""
        self._waited = 0.0

    @property
    def target(self) -> Person | None:
        """The seat that a majority, with our player among them, has voted away, if that can be done now."""
        state = self._seat.state
        if not self._votes or state.deal.underway or state.seating.unconfirmed or state.is_over() or state.terms.paused:
            return None
        for target in sorted({target for _, target in self._votes}):
            voters = [seat for seat in state.seating.voters if self._is_against(seat, target)]
            if (
                self._seat.me in voters
                and is_majority(voters, [state.seating.voters])
                and roster.may_vote_away(state, target)
            ):
                return target
        return None

    def hear(self, voter: Person, target: Person) -> None:
        if voter != target and target in self._seat.seating.seated:
            self._votes[voter, target] = self._seat.state.series.deals_finished

    def forget(self) -> None:
        self._votes.clear()

    def tick(self, passed: float) -> None:
        target, clock = self.target, self._clock
        self._waited = 0 if target is None or self._seat.referee.frozen else self._waited + passed
        # We hold the next deal back meanwhile, and must not be missed for a voter who will not sign.
        if self._waited > min(2 * clock.grace, clock.time_to_decide):
            self.forget()
        elif target is not None and self._seat.chair and self._seat.referee.attempts:
            self._seat.sign_charge(self._seat.charge_against(target, dismissed=True))

    def _is_against(self, voter: Person, target: Person) -> bool:
        voted_at = self._votes.get((voter, target))
        return voted_at is not None and self._seat.state.series.deals_finished - voted_at <= _DEALS_IN_FORCE
