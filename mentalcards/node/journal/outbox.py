"""The rule that makes a crash harmless.

A line of ours can reach a link only through the log, and only after the log has synced it, the secrets behind it, and
every line before it.
"""

from array import array
from bisect import bisect_left
from collections import OrderedDict
from typing import Final

from mentalcards.node.gossip.feed import Feed, Lendable, mark
from mentalcards.node.journal.log import Log

MARKS_KEPT: Final = 512
_LONG_LINE: Final = 600
"""A shorter one costs little more to send again than to name."""


class Outbox:
    def __init__(self, log: Log) -> None:
        self._log = log
        self.offers: dict[int, Lendable] = {}
        self._steps = array("L")
        """The furthest step that we had reached as each line of the log was accepted."""
        self._durable, self._must_sync = 0, True
        self._released, self._can_wait = 0, False
        """A link is woken for the first `_released` lines. The others go with the next that cannot wait, or tick."""
        self.was_quiet = self._has_kept = False
        """Whether lines were kept before the last `flush`, and all of them could wait."""
        self._marks: OrderedDict[str, None] = OrderedDict()
        self._marked = 0

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: int) -> str:
        return self._log[index]

    def holds(self, line_mark: str) -> bool:
        """Among the latest lines."""
        for index in range(max(self._marked, len(self) - MARKS_KEPT), len(self)):
            self._marks[mark(self._log[index])] = None
        self._marked = len(self)
        while len(self._marks) > MARKS_KEPT:
            self._marks.popitem(last=False)
        return line_mark in self._marks

    def long_lines_since(self, step: int) -> list[str]:
        """Their marks."""
        first = max(bisect_left(self._steps, step), len(self) - MARKS_KEPT)
        return [mark(line) for line in map(self._log.__getitem__, range(first, len(self))) if len(line) > _LONG_LINE]

    def count(self, step: int) -> None:
        """For each line of the log, in turn."""
        self._steps.append(max(step, self._steps[-1]) if self._steps else step)

    def keep(self, line: str, step: int, *, ours: bool, can_wait: bool) -> None:
        self._log.append(line)
        self.count(step)
        self._must_sync |= ours
        self._can_wait &= can_wait
        self._has_kept = True

    def remember(self, name: str, secret: object) -> None:
        self._log.remember(name, secret)
        self._must_sync = True

    def flush(self) -> None:
        if self._must_sync:
            self._log.sync()
        self.was_quiet, self._has_kept = self._can_wait and self._has_kept, False
        self._durable, self._must_sync = len(self._steps), False
        if not self._can_wait:
            self.release()
        self._can_wait = True

    def release(self) -> None:
        self._released = self._durable

    def rewind(self, feed: Feed, step: int) -> None:
        feed.rewind(step, self._steps)

    def has_news(self, feed: Feed) -> bool:
        return feed.has_news(self._log, self._released)

    def take(self, feed: Feed) -> list[str]:
        # Frames wait too: an application rests on secrets, as a line does.
        return [] if self._must_sync else feed.take(self._log, self._steps, self._durable)
