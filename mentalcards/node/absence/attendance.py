"""Who is there, by their signs of life. It tells a table that waits from one that is dead, and leaves nobody out."""

import math

from mentalcards import language as lang
from mentalcards.language import Person
from mentalcards.node.absence.clock import Clock
from mentalcards.referee.lines.line import Line
from mentalcards.referee.regrouping.regroups import is_majority
from mentalcards.seat import Seat


class Attendance:
    def __init__(self, seat: Seat, clock: Clock) -> None:
        self._seat, self._clock = seat, clock
        self._heard_at: dict[Person, float] = {}
        self._asked_in = b""
        """The history of the last phase in which another player found that the table was held up."""

    @property
    def unreachable(self) -> frozenset[Person]:
        """While no majority is there to play on: those for whom the table waits."""
        clock, state, me = self._clock, self._seat.state, self._seat.me
        overdue = frozenset(seat for seat in clock.overdue if seat != me)
        if not any(clock.spent(seat) >= clock.limit(seat) + clock.grace for seat in overdue):
            return frozenset()
        here = {seat for seat in state.seating.electorate - overdue if seat == me or self.is_here(seat)}
        can_play_on = self._seat.referee.attempts and is_majority(here, state.seating.quorums)
        return frozenset() if can_play_on else state.seating.electorate - here

    def is_here(self, seat: Person) -> bool:
        return self._silence(seat) < 3 * self._clock.grace

    def hear(self, line: Line) -> None:
        self._heard_at[line.seat] = self._clock.awake
        self._clock.hear_from(line.seat)
        if line.text.startswith("Missing ") and line.seat != self._seat.me:
            self._asked_in = line.after

    def tick(self) -> None:
        clock, state, chair = self._clock, self._seat.state, self._seat.chair
        if not chair or chair.me not in state.seating.electorate:
            return
        is_held_up = clock.overdue or (clock.awaited and self._asked_in == state.history)
        silence = self._silence(chair.me)
        if (is_held_up and silence >= clock.grace) or (clock.is_quiet and silence >= clock.timeout / 3):
            self._seat.say_aside(lang.Missing())

    def _silence(self, seat: Person) -> float:
        return self._clock.awake - self._heard_at.get(seat, -math.inf)
