"""Coming back to be dealt in: our own `Back` while we are out, and those of others, which we carry."""

from collections.abc import Callable
from typing import Final

from mentalcards import language as lang
from mentalcards.errors import Refusal
from mentalcards.language import Person
from mentalcards.node.absence.clock import Clock
from mentalcards.referee import events
from mentalcards.referee.seating import roster
from mentalcards.referee.seating.costs import loss_to_accept
from mentalcards.referee.seating.terms import Terms
from mentalcards.seat import Chair, Seat

_REPEAT_SECONDS: Final = 4.0
_DEALS_BEFORE_COMPLAINING: Final = 2


class Returns:
    def __init__(self, seat: Seat, clock: Clock, tell: Callable[[events.Event], object], asks: bool) -> None:
        """A peer that `asks` never returns from a costly absence without its player's word."""
        self._seat, self._clock, self._tell, self._asks = seat, clock, tell, asks
        self._accepted_absence: int | None = None
        self._heard: dict[Person, tuple[lang.Back, float]] = {}
        self._agreed: tuple[Terms, tuple[Person, ...]] | None = None
        self._sent: tuple[tuple[bytes, bytes, int], float] | None = None
        self._asking_since: int | None = None
        self._warned = False

    @property
    def needs_consent(self) -> bool:
        """Whether we would be back by now, but for a costly loss or a change in the terms or the players."""
        state, chair = self._seat.state, self._seat.chair
        if not chair or not self._wants_in(chair):
            return self.is_in_unasked
        if self.open_loss is not None:
            return True
        known = state.seating.outings[chair.me][1:], self._agreed
        return not any(roster.is_as_it_was(state, *each) for each in known if each)

    @property
    def open_loss(self) -> int | None:
        """What we have lost by an absence that our player has yet to accept."""
        state, me = self._seat.state, self._seat.me
        if not self._asks or me is None or self._accepted_absence == state.seating.times_out(me):
            return None
        return loss_to_accept(state, me)

    @property
    def is_in_unasked(self) -> bool:
        """A `Back` can be carried long after it was signed. We then sign no play, which would accept the loss."""
        return self._seat.me in self._seat.seating.dealt_in and self.open_loss is not None

    def consent(self, me: Person) -> None:
        """Our player has said that it is back. A journal holds that, so it outlasts a restart."""
        self._accepted_absence = self._seat.seating.times_out(me)
        self._agreed = self._seat.terms, self._seat.seating.seated

    def tick(self, chair: Chair) -> None:
        """Ask, and go on asking, so that a voter knows that we are still awake when it carries our word."""
        state, changed, now = self._seat.state, self.needs_consent, self._clock.now
        if changed and not self._warned and self.open_loss is None:
            self._tell(events.Notice("the terms or the players changed while you were out; come back to be dealt in"))
        self._warned = changed
        if changed or not self._wants_in(chair):
            self._sent = self._asking_since = None
            return
        asked = state.table, roster.welcome(state), state.seating.times_out(chair.me)
        if self._sent and self._sent[0] == asked and now - self._sent[1] < _REPEAT_SECONDS:
            return
        since = self._asking_since = state.series.deals_finished if self._asking_since is None else self._asking_since
        self._sent = asked, now
        if state.series.deals_finished - since < _DEALS_BEFORE_COMPLAINING + 1:
            self._seat.say_aside(chair.back())
        else:  # With chat in it, this one goes into our transcript, where it shows that we were left out.
            self._asking_since = state.series.deals_finished
            self._seat.say_aside(lang.Say("I am back, and have not been dealt in"), chair.back())

    def hear(self, sender: Person, back: lang.Back) -> None:
        if back.me == sender:
            self._heard[sender] = back, self._clock.now

    def proposal(self) -> lang.Command | None:
        state, now = self._seat.state, self._clock.now
        if not self._heard or state.deal.underway or state.is_over():
            return None
        backs = []
        for seat, (back, heard_at) in sorted(self._heard.items()):
            try:
                roster.check_back(state, back)
            except Refusal as refusal:
                if refusal.code != "not_now":
                    del self._heard[seat]
            else:
                backs += [back] if back.quit or now - heard_at < 2.5 * _REPEAT_SECONDS else []
        # Few enough that the present voters are still a majority, should the returners fall asleep again.
        carried = tuple(backs[: max(1, len(state.seating.voters) - 1)])
        return lang.CommandSet(carried) if len(carried) > 1 else next(iter(carried), None)

    def _wants_in(self, chair: Chair) -> bool:
        is_out = self._seat.seating.out.get(chair.me) in ("absent", "sitting out", "retired")
        return is_out and not chair.sitting_out and not chair.leaving
