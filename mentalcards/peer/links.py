"""Joins a node to its `Switchboard`, on any event loop. A driver moves the bytes."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final, NoReturn, TypeAlias

from mentalcards.errors import NetworkError
from mentalcards.links.carriers.orders import Order
from mentalcards.links.contacts import LoneLink
from mentalcards.links.linked import Connected, Disconnected, Heard, News
from mentalcards.links.pacing import HANDSHAKE_SECONDS
from mentalcards.links.switchboard import Switchboard
from mentalcards.node.gossip.feed import Feed
from mentalcards.peer.runner import Runner
from mentalcards.referee.events import Notice

_TICK_SECONDS: Final = 0.25
_HUB_TICK_SECONDS: Final = 0.1  # There, messages wait for their turn.
_SLOW_BYTES: Final = 48 * 1024  # A Lock of about 110 cards.
_BREATH_SECONDS: Final = 0.005  # During a long history, or the interface would get one turn for each batch.
_SECONDS_BETWEEN_BREATHS: Final = 0.05
_LAST_WORDS_SECONDS: Final = 2.0
NewRunner: TypeAlias = Callable[[Callable[[], None]], Runner]
"""Takes the runner's `on_news`."""


class Links:
    def __init__(self, board: Switchboard, carry: Callable[[Order], None], new_runner: NewRunner) -> None:
        self.board, self._carry, self.runner = board, carry, new_runner(self._send)
        self._stirred, self._news = self.runner.new_signal(), self.runner.new_signal()
        self._hung_up = False

    def opened(self, conn: int) -> None:
        self.board.connections.opened(conn)
        self._stirred.set()

    def received(self, conn: int, message: bytes | str) -> None:
        self.board.received(conn, message)
        (self._news if self.board.linked.has_news else self._stirred).set()

    def closed(self, conn: int, why: str) -> None:
        self.board.connections.closed(conn, why)
        self._stirred.set()

    async def keep_time(self) -> None:
        """It needs no turn at the node, so heartbeats go on during the longest proof."""
        runner, board = self.runner, self.board
        while not self._hung_up:
            self._stirred = runner.new_signal()
            board.follow(runner.snapshot)
            for order in board.poll(runner.now(), self._outgoing):
                self._carry(order)
            runner.silent_links = sum(link.is_silent for link in board.linked.feeds)
            if board.linked.has_news:
                self._news.set()
            await runner.wait_for(self._stirred, _HUB_TICK_SECONDS if board.hubs else _TICK_SECONDS)

    async def pass_on_news(self) -> NoReturn:
        runner, breathed_at = self.runner, -math.inf
        while True:
            await self._news.wait()
            self._news = runner.new_signal()
            while news := self.board.take_news():
                longest = max((len(line) for each in news if isinstance(each, Heard) for line in each.lines), default=0)
                # A table's first line loads its game, which can take a second.
                slow = longest > (_SLOW_BYTES if runner.snapshot.terms else 0)
                if any(isinstance(each, Heard) and not each.lines for each in news):
                    self._stirred.set()  # It was an introduction, which the switchboard takes further.
                await runner.run(partial(self._tell_node, news), slow)
                if runner.snapshot.catching_up and runner.now() - breathed_at > _SECONDS_BETWEEN_BREATHS:
                    await runner.sleep(_BREATH_SECONDS)
                    breathed_at = runner.now()

    async def insist_on_hubs(self) -> None:
        """A host's invite must not name a kind of hub of which none can be used."""
        for hubs in self.board.hubs:
            while not hubs.is_up and not hubs.trouble:
                await self.runner.sleep(_BREATH_SECONDS)
            if not hubs.is_up:
                advice = "" if hubs.carries_play else ". Check your connection, or name another with --meet"
                raise NetworkError(f"cannot use the {hubs.kind} at {hubs.trouble}{advice}")

    async def insist_on_table(self) -> None:
        """Raises once every way to the table has failed. One who has its history can wait for it to come back."""
        runner, patient_until = self.runner, -math.inf
        while not runner.snapshot.terms:
            if (failure := self.board.dialler.failure) and runner.now() > patient_until:
                advice = "Ask the host whether the table is still open, and for a link that you can reach"
                raise NetworkError(f"cannot join the table at {failure}. {advice}")
            before = runner.now()
            await runner.until(lambda: runner.snapshot.terms, _HUB_TICK_SECONDS)
            # A try that failed while we slept says nothing of the host, so it is given time for another.
            if runner.now() - before > HANDSHAKE_SECONDS / 2:
                patient_until = runner.now() + 1.5 * HANDSHAKE_SECONDS

    async def warn(self, of_one_link: bool, of_hubs: bool) -> NoReturn:
        runner, lone_link, cut_off = self.runner, LoneLink(), set()
        while True:
            if of_one_link and (text := lone_link.news(runner.snapshot, runner.now())):
                runner.tell(Notice(text))
            for hubs in self.board.hubs if of_hubs else ():
                if hubs.trouble and hubs not in cut_off:
                    cut_off.add(hubs)
                    advice = "Friends cannot reach you there. Check its address and your connection"
                    runner.tell(Notice(f"Cannot use the {hubs.kind} at {hubs.trouble}. {advice}.", "warning"))
                elif hubs.is_up and hubs in cut_off:
                    cut_off.remove(hubs)
                    runner.tell(Notice("Friends can reach you again."))
            await runner.sleep(_TICK_SECONDS)

    async def hang_up(self) -> None:
        if self._hung_up:
            return
        await self.runner.until(lambda: self.board.linked.delivered, _LAST_WORDS_SECONDS)
        self._hung_up = True
        for order in self.board.hang_up():
            self._carry(order)

    def _send(self) -> None:
        for order in self.board.send(self.runner.now(), self._outgoing):
            self._carry(order)

    def _outgoing(self, feed: Feed) -> list[str]:
        node = self.runner.node
        return node.outgoing(feed) if not self.runner.busy and node.has_news(feed) else []

    def _tell_node(self, news: list[News]) -> None:
        node = self.runner.node
        for each in news:
            match each:
                case Connected(feed):
                    node.connect(feed)
                case Heard(feed, lines):
                    for line in lines:
                        node.receive(feed, line)
                case Disconnected(feed):
                    node.disconnect(feed)
