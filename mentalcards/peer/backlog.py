"""The events of a table, for any number of readers."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final

from mentalcards.referee.events import Event, Notice, Outcome

_FOR_LATECOMERS: Final = 4096
_FOR_SLOW_READERS: Final = 1_000_000


@dataclass(eq=False)
class Bookmark:
    read: int = 0


class Backlog:
    """It keeps what happened before the program could look, the latest events, and what a reader has not read."""

    def __init__(self) -> None:
        self.told = 0
        self.outcome: Outcome | None = None
        self._opening: list[Event] = []
        self._later: deque[Event] | None = None
        self._bookmarks: set[Bookmark] = set()

    @property
    def is_open(self) -> bool:
        return self._later is not None

    def open(self) -> None:
        """From here on the program can look."""
        self._later = deque()

    def add(self, event: Event) -> None:
        if self.outcome:
            return
        self.told += 1
        self.outcome = event if isinstance(event, Outcome) else None
        if self._later is None:
            self._opening.append(event)
            return
        self._later.append(event)
        unread = max((self.told - each.read for each in self._bookmarks), default=0)
        while len(self._later) > min(max(unread, _FOR_LATECOMERS), _FOR_SLOW_READERS):
            self._later.popleft()

    @contextmanager
    def bookmark(self) -> Iterator[Bookmark]:
        self._bookmarks.add(bookmark := Bookmark())
        try:
            yield bookmark
        finally:
            self._bookmarks.remove(bookmark)

    def next(self, bookmark: Bookmark) -> Event:
        """There must be one. A reader is told of any that it has missed."""
        unread, later = self.told - bookmark.read, self._later or deque()
        if bookmark.read < len(self._opening):
            event = self._opening[bookmark.read]
        elif unread <= len(later):
            event = later[-unread]
        else:
            bookmark.read = self.told - len(later)
            return Notice(f"{unread - len(later):,} events are left out here; the transcript has them all", "warning")
        bookmark.read += 1
        return event
