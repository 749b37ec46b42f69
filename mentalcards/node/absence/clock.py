"""How long the table has waited for each player, by our own clock."""

from collections import defaultdict
from typing import Final, Literal, TypeAlias

from mentalcards.language import Person
from mentalcards.referee.phases.arranging import Arranging
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.hidden import Committing
from mentalcards.referee.referee import Referee
from mentalcards.rules.questions import Question

_LONGEST_TICK: Final = 1.0
"""For longer than this between two ticks we were asleep or at work, which is nobody else's silence."""
_LONGEST_NAP: Final = 20.0
"""A sleep that no link may have noticed. The others have counted it against us, so we do too."""
_HURRIED_SECONDS: Final = 3.0
_Account: TypeAlias = tuple[Person, Literal["move", "requests", "paused", "quiet"] | int]


class Clock:
    """Until play moves on, each player has one timeout for its move, one for all requests, and one for each attempt."""

    def __init__(self, referee: Referee, now: float) -> None:
        self._referee, self._last_tick = referee, now
        self.now = now
        self.awake = 0.0
        """The seconds for which we have watched the table."""
        self.held_up = 0.0
        """Since the last line of play, while somebody was awaited."""
        self._played, self._played_in = 0.0, self._deal
        self._spent: defaultdict[_Account, float] = defaultdict(float)
        self._stood: dict[Question, float] = {}
        """For how long each question of one turn was open. Interruptions cut a turn into several."""
        self._welcomed: set[Person] = set()
        self._progress = referee.state.progress

    @property
    def timeout(self) -> float:
        return self._referee.state.terms.timeout

    @property
    def grace(self) -> float:
        """How long a line may take to reach us from a player who is there."""
        return min(max(self.timeout / 4, 1.0), 5.0)

    @property
    def time_to_decide(self) -> float:
        """After this, a player's own peer makes the default move, leaving time for it to reach the others."""
        usual, phase = max(self.timeout - 10, self.timeout / 2), self._referee.phase
        window = phase.question and phase.question.seconds if isinstance(phase, Committing | Arranging) else None
        # Only the default move comes sooner. If the timeout did, an interruption could make an honest player miss it.
        return min(usual, window or max(usual - self._before_interruptions, self.grace))

    @property
    def _before_interruptions(self) -> float:
        now = self._referee.state.question
        return sum(spent for each, spent in self._stood.items() if now and each is not now and each.turn is now.turn)

    @property
    def awaited(self) -> tuple[Person, ...]:
        """Those for whom a timeout runs."""
        return () if self._referee.outcome or self._referee.state.terms.paused or self.is_quiet else self._owing

    @property
    def overdue(self) -> list[Person]:
        return [seat for seat in self._owing if self.spent(seat) >= self.limit(seat)] if self._has_run else []

    @property
    def is_quiet(self) -> bool:
        """Whether anyone may move, and nobody has to. Everyone then owes a sign of life."""
        state, referee = self._referee.state, self._referee
        return not referee.phase.awaited and state.series.begun and not state.is_short_handed and not referee.frozen

    @property
    def played(self) -> float:
        """In this deal. One deal may follow another between two ticks."""
        return self._played if self._played_in == self._deal else 0.0

    @property
    def _deal(self) -> tuple[int, int]:
        """A void deal is not counted, but its time is."""
        return self._referee.state.series.deals_finished, self._referee.state.series.seconds

    def limit(self, seat: Person) -> float:
        referee, state = self._referee, self._referee.state
        if state.terms.paused:
            return self.grace
        is_hurried = (seat in referee.phase.hurried or seat not in state.seating.voters) and referee.attempts
        return min(state.terms.timeout, _HURRIED_SECONDS) if is_hurried else state.terms.timeout

    def spent(self, seat: Person) -> float:
        return self._spent.get(self._account(seat), 0.0) if self._has_run else 0.0

    def hear_from(self, seat: Person) -> None:
        self._spent.pop((seat, "quiet"), None)

    def welcome_back(self, seat: Person) -> None:
        """Its link is new, so its own clock may have only just started. Once, or it could buy time without end."""
        if seat in self._owing and seat not in self._welcomed and self.spent(seat) > self.grace:
            self._welcomed.add(seat)
            del self._spent[self._account(seat)]
            self.held_up = 0

    def tick(self, me: Person | None) -> float:
        """Returns the seconds that count since the last tick."""
        gap, self._last_tick = max(self.now - self._last_tick, 0), self.now
        state, passed = self._referee.state, min(gap, _LONGEST_TICK)
        self.awake += passed
        self._played = self.played + passed * (not state.terms.paused) if state.deal.underway else 0
        self._played_in = self._deal
        is_held_up = self.awaited or (self.overdue and not state.terms.paused)
        self.held_up = self.held_up + passed if is_held_up else 0
        if (question := state.question) and self.awaited:
            self._stood = {each: spent for each, spent in self._stood.items() if each.turn is question.turn}
            self._stood[question] = self._stood.get(question, 0) + passed
        if self._progress != state.progress:
            self._progress = state.progress
            self._spent.clear()
            self._welcomed.clear()
        else:
            for seat in self._owing:
                self._spent[self._account(seat)] += gap if seat == me and gap <= _LONGEST_NAP else passed
        return passed

    def deadlines(self) -> tuple[float, float] | tuple[None, None]:
        """When the last of the awaited players gets its default move, and when it times out."""
        if not (awaited := self.awaited):
            return None, None
        spent = list(map(self.spent, awaited))
        left = max(self.limit(seat) - each for seat, each in zip(awaited, spent, strict=True))
        return self.now + min(left, self.time_to_decide - min(spent)), self.now + left

    @property
    def _has_run(self) -> bool:
        """Whether any time has been counted since play last moved on."""
        return bool(self._spent) and self._progress == self._referee.state.progress

    @property
    def _owing(self) -> tuple[Person, ...]:
        referee = self._referee
        if due := referee.due:
            return due.awaited
        return referee.phase.speakers if self.is_quiet else referee.phase.awaited

    def _account(self, seat: Person) -> _Account:
        phase = self._referee.phase
        if due := self._referee.due:
            return seat, due.number
        if self._referee.state.terms.paused:
            return seat, "paused"
        if self.is_quiet:
            return seat, "quiet"
        return seat, "requests" if isinstance(phase, Ballots) and phase.is_idle else "move"
