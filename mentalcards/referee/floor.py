"""Opens one phase after another, and carries each across any regrouping that interrupts it."""

from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

from mentalcards.language import Person, Position
from mentalcards.referee.lines.line import VOTE_PHASE
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.digests import Confirming
from mentalcards.referee.state import State

_Result = TypeVar("_Result")
_Phase = TypeVar("_Phase", bound=AnyPhase)
Phases: TypeAlias = Generator[AnyPhase, None, _Result]


class Interrupted(Exception):
    """Thrown in where a phase is open, once the players `by` have started a successor table."""

    def __init__(self, by: frozenset[Person]) -> None:
        self.by = by


class Unfinishable(Exception):
    """What was committed needs a player who is absent or excused."""


class Floor:
    def __init__(self, state: State, can_go_on: Callable[[], bool]) -> None:
        """`can_go_on` is asked after each regrouping, of what is left of the step."""
        self._state, self._can_go_on = state, can_go_on

    def hear(self, phase: _Phase) -> Phases[_Phase]:
        while True:
            company = self._state.deal.company
            if not phase.leave_out(company.absent | company.released):
                raise Unfinishable
            if not phase.speakers or (yield from self.hear_once(phase)):
                return phase
            if not self._can_go_on():
                raise Unfinishable
            phase.reopen()

    def hear_once(self, phase: AnyPhase, numbered: bool = True) -> Phases[bool]:
        """False if a regrouping cut it short. The successor table has been confirmed by then."""
        if numbered:
            step, round_, number = self._state.position
            phase.at = self._state.position = Position(step, round_, max(number, VOTE_PHASE) + 1)
        try:
            yield phase
        except Interrupted as regrouping:
            by = regrouping.by
        else:
            return True
        self._state.position = Position(self._state.position.step + 1, 1, VOTE_PHASE)
        yield from self.hear_once(Confirming(self._state, by, opens_table=True))
        self._state.seating.unconfirmed = ()
        return False

    def confirm_voters(self) -> Phases[None]:
        if self._state.seating.unconfirmed:
            yield from self.hear_once(Confirming(self._state, self._state.seating.electorate, opens_table=False))
            self._state.seating.unconfirmed = ()
