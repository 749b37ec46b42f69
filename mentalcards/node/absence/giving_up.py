"""When a peer stops waiting at a table that cannot go on."""

import math
from collections.abc import Collection
from typing import Final

from mentalcards import language as lang
from mentalcards.language import Person
from mentalcards.node.absence.clock import Clock
from mentalcards.seat import Chair, Seat, Wish

_UNSEATED_SECONDS: Final = 30.0


class GivingUp:
    def __init__(self, seat: Seat, clock: Clock, wait: float) -> None:
        self._seat, self._clock, self._wait = seat, clock, wait
        self.as_after_a_pause = False
        """For a table that was abandoned: unless the owner set a limit, we wait until the others are back."""
        self.quitters: set[Person] = set()
        self._unlinked = self._short_handed = 0.0
        self._answers_due = 0.0
        self._ending: Wish | None = None

    @property
    def would_end_the_game(self) -> bool:
        """Whether too few have been dealt in for as long as we wait. Another's clock may be a moment ahead."""
        return self._seat.state.is_short_handed and self._short_handed >= self._wait_for_players - self._clock.grace

    def expect_answers(self) -> None:
        """A player's link is back, and it has yet to give a sign of life, as have those behind it."""
        self._answers_due = self._clock.awake + self._clock.grace

    def tick(self, passed: float, linked: bool, unreachable: Collection[Person]) -> None:
        seat, clock, state = self._seat, self._clock, self._seat.state
        self._unlinked = 0 if linked else self._unlinked + passed
        self._short_handed = self._short_handed + passed if state.is_short_handed else 0
        wait = math.inf if self.as_after_a_pause and not self._wait else self._wait
        voting = seat.chair is not None and seat.me in state.seating.electorate
        if voting and (not unreachable or clock.awake < self._answers_due):
            limit = 6 * clock.timeout + 8 * clock.grace  # A majority is there, so people may be making up their minds.
        else:
            limit = clock.timeout + clock.grace if voting else 3 * clock.timeout + 4 * clock.grace
        if seat.me is None and self._unlinked > min(clock.timeout, _UNSEATED_SECONDS) + wait:
            seat.referee.stop("abandoned", "the link to the table was lost")
        elif clock.held_up >= limit + wait or (not voting and self._short_handed >= limit + wait):
            awaited = sorted({*unreachable, *clock.awaited} - {seat.me})
            names = ", ".join(str(state.player(each)) for each in awaited if each is not None) or "the others"
            seat.referee.stop("abandoned", f"nothing came from {names} in time, and no majority could play on")
        elif seat.chair and voting:
            self._end_if_short_handed(seat.chair)

    @property
    def _wait_for_players(self) -> float:
        state = self._seat.state
        hoped_for = {
            seat: why for seat, why in state.seating.out.items() if why != "eliminated" and seat not in self.quitters
        }
        staying = set(state.seating.dealt_in) - self.quitters
        if len(staying) + len(hoped_for) < state.terms.fewest:
            return 0
        # Whoever chose to sit out is owed at least the time that an absentee has had.
        return self._wait + self._clock.timeout * ("sitting out" in hoped_for.values())

    def _end_if_short_handed(self, chair: Chair) -> None:
        if not self._seat.state.is_short_handed:
            if self._ending:
                chair.withdraw(self._ending)
            self._ending = None
        elif not self._ending and (chair.leaving or self._short_handed >= self._wait_for_players):
            self._ending = chair.propose(lang.EndGame())
        elif self._ending and self._ending.refusal:
            self._seat.referee.stop("abandoned", "too few players are in, and the others would rather wait")
