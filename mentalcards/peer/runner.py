"""Runs a `Node` for async code: one job at a time, and everyone woken afterwards. Each event loop has a subclass."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, NoReturn, Protocol, TypeVar

from mentalcards.errors import StorageError
from mentalcards.node.node import Node
from mentalcards.node.snapshot import Snapshot
from mentalcards.peer.backlog import Backlog
from mentalcards.referee.events import Event, Notice
from mentalcards.rules import View

_TICK_SECONDS: Final = 0.25
_PROGRESS_SECONDS: Final = 1.0
_Result = TypeVar("_Result")


class Signal(Protocol):
    def set(self) -> None: ...

    async def wait(self) -> object: ...


class Runner(ABC):
    def __init__(
        self, node: Node, on_news: Callable[[], object] = int, progress: Callable[[float], object] = int
    ) -> None:
        """`on_news` is called whenever the node may have something for its links.

        Until the backlog opens, `progress` is told each second what share of a long history has been checked.
        """
        self.node, self.backlog, self._on_news, self._progress = node, Backlog(), on_news, progress
        self.version = 0
        """Rises whenever the view may have changed."""
        self.snapshot: Snapshot = node.snapshot()
        self.silent_links = 0
        """On how many nothing has come for a few seconds. They are given up only much later."""
        self.busy = False
        """While true, the node is in another thread's hands, and only `snapshot` and `view` may be read."""
        self._progress_due: float | None = None
        self._waiters: dict[Signal, Callable[[], object]] = {}
        self._view: tuple[int, View] | None = None
        self._seen: object = None
        self._failure: StorageError | None = None

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    async def sleep(self, seconds: float) -> None:
        """With 0, let the other tasks run."""

    @abstractmethod
    def new_signal(self) -> Signal: ...

    @abstractmethod
    async def wait_for(self, signal: Signal, seconds: float) -> None:
        """Until it is set, or for so long."""

    @property
    def view(self) -> View:
        if not self._view or (self._view[0] != self.version and not self.busy):
            self._view = self.version, self.node.sitting.seat.view()
        return self._view[1]

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> None:
        """Wait until `condition` holds, or at most `seconds`."""
        deadline = None if seconds is None else self.now() + seconds
        while (self.busy or not condition()) and (deadline is None or self.now() < deadline):
            # Conditions are tested for their tasks: waking every task for every line costs more than the line.
            self._waiters[met := self.new_signal()] = condition
            try:
                await (met.wait() if deadline is None else self.wait_for(met, deadline - self.now()))
            finally:
                del self._waiters[met]

    async def run(self, job: Callable[[], _Result], slow: bool = False) -> _Result:
        """Do `job` on the node, sign whatever is then owed, and publish the results."""
        self.node.set_time(self.now())
        with self._publishing():
            result = job()
            while self.node.speak():
                pass
        return result

    async def replay(self) -> None:
        """Bring the node up to the end of its journal."""
        while self.node.replay():
            self._tell_progress(self.node.catching_up)
            await self.sleep(0)
        self.snapshot = self.node.snapshot()

    async def keep_time(self) -> NoReturn:
        """Raises the error that ends the peer, if one does."""
        while True:
            await self.run(self.node.tick, slow=not self.busy and self.node.tick_is_slow)
            if self.snapshot.failure:
                raise self.snapshot.failure
            await self.sleep(_TICK_SECONDS)

    def tell(self, event: Event) -> None:
        self.backlog.add(event)
        self.version += 1
        self._wake()

    @contextmanager
    def _publishing(self) -> Iterator[None]:
        """One failed write ends the peer: a later one might succeed, and leave a hole in the journal."""
        if self._failure:
            raise self._failure
        try:
            try:
                yield
            finally:
                if not isinstance(sys.exception(), StorageError):
                    self._publish()
        except StorageError as error:
            self._failure = error
            raise

    def _publish(self) -> None:
        if not (events := self.node.flush()) and self.node.can_wait:
            return
        for event in events:
            self.backlog.add(event)
        self.snapshot = now = self.node.snapshot()
        self._tell_progress(now.catching_up)
        seen = (
            self.backlog.told,
            now.lines,
            now.prompt,
            now.ended,
            now.applying,
            now.applicants,
            now.links,
            now.unreachable,
            now.away,
            now.must_decide,
            now.playing_on,
            now.must_confirm_return,
            now.open_loss,
            now.stalled,
            now.link_count,
            self.silent_links,
        )
        if seen != self._seen:
            self._seen, self.version = seen, self.version + 1
        self._on_news()
        self._wake()

    def _tell_progress(self, share: float | None) -> None:
        if share is None:
            self._progress_due = None
        elif self._progress_due is None or self.now() >= self._progress_due:
            if self._progress_due is not None and self.backlog.is_open:
                self.tell(Notice.of_catching_up(share))
            elif self._progress_due is not None:
                self._progress(share)
            self._progress_due = self.now() + _PROGRESS_SECONDS

    def _wake(self) -> None:
        for met, condition in () if self.busy else self._waiters.items():
            if condition():
                met.set()
