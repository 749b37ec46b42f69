"""How neighbours come to hold the same lines, without each sending all of them to every other.

Each tells the others which players it has links to, and is spared those players' lines of play. A player could then
keep a line from one neighbour, so when play stops we name what we have spared, and whoever lacks any of it asks.
"""

import math
from typing import Final, NamedTuple, TypeVar

from mentalcards import limits
from mentalcards.errors import FormatError
from mentalcards.node.gossip.feed import SPARED_LINES, Feed, mark
from mentalcards.node.gossip.frames import Frame, write_frame
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.node.journal.outbox import MARKS_KEPT, Outbox
from mentalcards.node.sitting import Sitting
from mentalcards.referee.seating.vouching import can_lend
from mentalcards.referee.state import STEPS_CARRIED

# Two honest histories can have parted no further back than a vote, and then a step for each successor not confirmed.
FORK_DEPTH: Final = 4 + STEPS_CARRIED
_ROUND_SECONDS: Final = 0.5
_MARKS_AWAITED: Final = 2 * SPARED_LINES
_WARY_SECONDS: Final = 60.0
"""Once a line has not come by its signer's link, we are spared nothing for so long."""
_Item = TypeVar("_Item")


class _Request(NamedTuple):
    step: int
    holds: list[str]
    """The marks of lines that the asker has already."""


class Syncing:
    def __init__(self, neighbours: Neighbours, outbox: Outbox, now: float) -> None:
        self._neighbours, self._outbox = neighbours, outbox
        self.would_borrow = False
        """Whether we ask for the earlier deals with their recaps, to check them later."""
        self._last_round = self._last_asked = now
        self._wary_until = -math.inf
        self._answered: dict[Feed, _Request | None] = {}
        """Each link gets one answer a round. If it asks again, what it wants waits here for the next."""
        self._links_told: dict[Feed, list[int]] = {}
        self._spared_seen: dict[Feed, tuple[int, int]] = {}
        """The last line that each was spared as of the last round, and the last that we have named to it."""

    def ask(self, feed: Feed, sitting: Sitting | None, step: int) -> None:
        feed.behind, holds = False, self._holds(sitting, step)
        feed.frames.append(write_frame("sync", step=max(0, step - FORK_DEPTH), holds=holds, recaps=self.would_borrow))

    def forget(self, feed: Feed) -> None:
        for each in (self._answered, self._links_told, self._spared_seen):
            each.pop(feed, None)

    def note_unplaced(self, feed: Feed, text: str) -> None:
        """With several links, lines overtake each other all the time."""
        if self._links_told.get(feed) and len(feed.ahead) < _MARKS_AWAITED:
            feed.ahead.setdefault(mark(text), False)
            feed.heard(text)
        else:
            feed.behind = True

    def receive(self, feed: Feed, frame: Frame, sitting: Sitting | None) -> None:
        match frame.kind:
            case "sync":
                lends = "recaps" in frame and frame.get("recaps", bool) and sitting and can_lend(sitting.seat.state)
                feed.offers = self._outbox.offers if lends else {}
                holds = _items(frame, "holds", str, MARKS_KEPT) if "holds" in frame else []
                self._answer(feed, _Request(frame.get("step", int), holds))
            case "history":
                feed.at_step = frame.get("step", int)
            case "synced":
                feed.at_step = 0
                if sitting:
                    sitting.synced(feed)
                else:  # It had no table to tell of, so we must ask again.
                    feed.behind = True
            case "links":
                feed.hears = frozenset(_items(frame, "seats", int, limits.PLAYERS[-1]))
            case "spared":
                feed.ahead |= dict.fromkeys(_items(frame, "marks", str, SPARED_LINES), True)
                if len(feed.ahead) > _MARKS_AWAITED:
                    feed.behind, feed.ahead = True, {}

    def tick(self, sitting: Sitting | None, step: int, now: float) -> None:
        """Fetch the other branch after a mismatch, and ask every link before a timeout is blamed on anyone."""
        if now - self._last_round < _ROUND_SECONDS:
            return
        stuck = sitting is not None and self._is_stuck(sitting, now)
        self._last_round, self._last_asked = now, now if stuck else self._last_asked
        for feed in self._neighbours.feeds:
            if (wanted := self._answered.pop(feed, None)) is not None:
                self._answer(feed, wanted)
            lacking = {each: overdue for each, overdue in feed.ahead.items() if not self._outbox.holds(each)}
            feed.ahead = dict.fromkeys(lacking, True)
            if any(lacking.values()):
                feed.behind, feed.ahead, self._wary_until = True, {}, now + _WARY_SECONDS
            if feed.behind or stuck:
                self.ask(feed, sitting, step)
            self._name_spared(feed)
        if sitting:
            self._tell_links(sitting, wary=now < self._wary_until)

    def _holds(self, sitting: Sitting | None, step: int) -> list[str]:
        """What need not be sent again. In a regrouping a referee drops lines that it may want back, so none."""
        if not sitting or not (attempts := sitting.seat.referee.attempts) or attempts.regroups:
            return []
        return self._outbox.long_lines_since(step - FORK_DEPTH)

    def _answer(self, feed: Feed, request: _Request) -> None:
        if feed in self._answered:
            self._answered[feed] = request
        else:
            self._answered[feed] = None
            self._outbox.rewind(feed, request.step)
            feed.holds(request.holds)

    def _is_stuck(self, sitting: Sitting, now: float) -> bool:
        clock = sitting.clock
        slow = clock.held_up > min(map(clock.limit, clock.awaited), default=clock.timeout) / 4
        return (slow or not sitting.staleness.ruled_out) and now - self._last_asked > max(
            clock.grace, clock.held_up / 4
        )

    def _tell_links(self, sitting: Sitting, wary: bool) -> None:
        state, keys = sitting.seat.state, self._neighbours.keys
        linked = {seat: key for seat in state.seating.seated if (key := state.seating.key_of(seat)) in keys}
        for feed in self._neighbours.feeds:
            seats = [seat for seat, key in linked.items() if key != feed.key and not wary]
            if seats != self._links_told.get(feed, []):
                self._links_told[feed] = seats
                feed.frames.append(write_frame("links", seats=seats))

    def _name_spared(self, feed: Feed) -> None:
        """Not while play goes on: then the next line shows what is lacking."""
        if not feed.spared:
            return
        seen, named = self._spared_seen.get(feed, (-1, -1))
        if named < seen == feed.spared[-1]:
            marks, named = [mark(self._outbox[index]) for index in feed.spared if index > named], seen
            feed.frames.append(write_frame("spared", marks=marks))
        self._spared_seen[feed] = feed.spared[-1], named


def _items(frame: Frame, name: str, kind: type[_Item], most: int) -> list[_Item]:
    items: list[_Item] = frame.get(name, list)
    if len(items) > most or any(type(each) is not kind for each in items):
        raise FormatError(f"the field {name!r} is too long, or holds something of the wrong type")
    return items
