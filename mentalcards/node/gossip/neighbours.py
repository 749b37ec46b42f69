"""A node's links: who is at the other end, whom to dial, and when all have been told of the end."""

from collections.abc import Callable, Mapping
from typing import Final

from mentalcards import language as lang
from mentalcards.language import Person
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.frames import error_frame, write_frame
from mentalcards.node.snapshot import UNASKED, Whereabouts
from mentalcards.referee import events

_NOTICES_PER_LINK: Final = 8


class Neighbours:
    def __init__(self, restarted: bool, tell: Callable[[events.Event], object]) -> None:
        self.feeds: list[Feed] = []
        self.address: lang.Address | None = None
        """Where we listen, if we do."""
        self.addresses: dict[Person, lang.Address] = {}
        self.said_bye: set[bytes] = set()
        self.met: set[bytes] = set()
        """The keys of the players whom we have had a link to."""
        self._restarted, self._tell, self._leaving = restarted, tell, False

    def add(self, feed: Feed) -> None:
        self.feeds.append(feed)
        if self._leaving:
            feed.frames.append(write_frame("bye"))

    def count(self, key: bytes) -> int:
        return sum(feed.key == key for feed in self.feeds)

    @property
    def keys(self) -> set[bytes]:
        return {feed.key for feed in self.feeds}

    def to_dial(self, me: Person | None, playing: bool, keys: Mapping[Person, bytes]) -> Mapping[bytes, Whereabouts]:
        """Every player who says where it listens. Of two who both listen, the later seat dials first.

        A peer with no seat makes do with the link that it came by, for as long as that lasts.
        """
        if self.feeds and not playing:
            return {}
        return {
            keys[seat]: Whereabouts(address, me is None or seat < me or not self.address)
            for seat, address in self.addresses.items()
            if seat != me
        }

    def compare_lines(self) -> None:
        """Send what each was spared, and ask each for what we may lack."""
        for feed in self.feeds:
            feed.send_spared()
            feed.behind = True

    def share_received(self, step: int) -> float | None:
        """Of a long history. All who answer must say that we are behind, so that no liar can keep us out."""
        end = min((feed.at_step for feed in self.feeds if feed.at_step is not None), default=0)
        return step / end if step < end else None

    def can_reach_one_of(self, players: set[Person]) -> bool:
        """Whether the table has somewhere else to meet, for all that we can tell."""
        return any(seat in players and UNASKED not in at.routes for seat, at in self.addresses.items())

    def tell_of(self, feed: Feed, notice: events.Notice) -> None:
        """Frames are unsigned and unmetered, so a neighbour must not be able to bury the game's events in them."""
        feed.notices += 1
        if feed.notices <= _NOTICES_PER_LINK:
            self._tell(notice)

    def drop(self, feed: Feed, error: events.ErrorType, text: str) -> None:
        feed.frames.append(error_frame(error, "fatal", text))
        feed.closing = text

    def say_goodbye(self) -> None:
        for feed in () if self._leaving else self.feeds:
            feed.frames.append(write_frame("bye"))
        self._leaving = True

    def all_told(self, players: set[bytes]) -> bool:
        """Whether our neighbours have the end too. Of `players`, one may still need our last line, or be restarting."""
        # A listener that was restarted cannot know who relied on it before.
        unsure = not self.met or (self._restarted and self.address)
        expected = self.keys | (players if unsure else players & self.met)
        return expected <= self.said_bye and not any(feed.sending for feed in self.feeds)
