"""How a peer's time at a table ends: by a pause, by leaving, by being accused, and with a last word to its links."""

import math
from collections.abc import Callable
from typing import Final

from mentalcards.node.absence.clock import Clock
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.frames import write_frame
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.referee import events
from mentalcards.seat import Seat

_PAUSED: Final = "the players agreed to finish another time"
_LINGER_SECONDS: Final = 10.0


class Parting:
    def __init__(
        self, seat: Seat, clock: Clock, neighbours: Neighbours, tell: Callable[[events.Event], object]
    ) -> None:
        self._seat, self._clock, self._neighbours, self._tell = seat, clock, neighbours, tell
        self.forwarding_only = False
        """Whether we have left, and stay because the others have no other link."""
        self._accusers: set[bytes] = set()
        self._stop_at = math.inf
        """When a seat that is out takes a pause for the present one, and not for history that it is catching up on."""
        self._ended_at: float | None = None

    def note_commit(self, caught_up: bool) -> None:
        """A voter cannot be behind, since nothing is committed without it."""
        state, me = self._seat.state, self._seat.me
        if state.terms.paused and (me in state.seating.voters or (caught_up and me is None)):
            self._seat.referee.stop("paused", _PAUSED)
        elif me in state.seating.out:
            self._stop_at = self._clock.now + self._clock.grace

    def tick(self) -> None:
        if self._seat.terms.paused and self._clock.now >= self._stop_at:
            self._seat.referee.stop("paused", _PAUSED)

    def go(self, asked: bool) -> None:
        """Once our seat is given up."""
        others = set(self._seat.seating.seated) - {self._seat.me}
        if not self._neighbours.address or self._neighbours.can_reach_one_of(others):
            why = "we gave up our seat" if asked else "we were voted away, or joined again from elsewhere"
            self._seat.referee.stop("left", why)
        elif not self.forwarding_only:
            self.forwarding_only = True
            self._tell(events.Notice("staying to pass messages on: the others have no other link"))

    def hear_accusation(self, feed: Feed, reason: str) -> None:
        """It proves nothing. But once every player whom we can reach has stopped, there is nobody to wait for."""
        players = self._seat.seating.seated_by_key
        if self._seat.chair and feed.key in players and feed.key not in self._accusers:
            self._accusers.add(feed.key)
            news = f"{players[feed.key]} has stopped, and says that we cheated: {reason}"
            self._tell(events.Notice(news, "fatal", "illegal_move"))
            if self._accusers.issuperset(players.keys() & self._neighbours.keys):
                self._seat.referee.stop("abandoned", f"{news}. If we did not, try `mentalcards check` on the game")

    def linger(self, outcome: events.Outcome, has_news: bool) -> bool:
        """Whether to stay, because a neighbour may lack the end. Evidence that comes meanwhile still counts."""
        state, me, now = self._seat.state, self._seat.me, self._clock.now
        if self._ended_at is None:
            self._ended_at = now
            if outcome.culprit and me is not None:
                self._tell_the_accused(state.seating.key_of(outcome.culprit.seat), outcome.reason)
            self._neighbours.say_goodbye()
            has_news |= bool(self._neighbours.feeds)
        agreed = outcome.status in ("complete", "paused")
        players = {key for key, each in state.seating.seated_by_key.items() if agreed and me not in (None, each.seat)}
        told = self._neighbours.all_told(players) and not has_news
        return not told and now - self._ended_at < (min(self._clock.timeout, _LINGER_SECONDS) if agreed else 2)

    def _tell_the_accused(self, key: bytes, reason: str) -> None:
        """If its rules differ from ours, it sees nothing wrong, and would wait for us until the timeout."""
        for feed in self._neighbours.feeds:
            if feed.key == key:
                feed.frames.append(write_frame("accused", text=reason))
