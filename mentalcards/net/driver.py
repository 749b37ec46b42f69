"""Carries out a switchboard's orders on trio."""

import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final, Protocol

import trio

from mentalcards.links.addresses import OWN_URL, Url
from mentalcards.links.carriers.orders import Close, Open, Order, Send
from mentalcards.links.channel import RELIABLE_WINDOW
from mentalcards.links.pacing import HANDSHAKE_SECONDS, MOST_HANDSHAKES
from mentalcards.links.switchboard import Switchboard
from mentalcards.net.carriers import webrtc
from mentalcards.net.carriers.pipe import Pipe
from mentalcards.net.carriers.websocket import WebSocket
from mentalcards.net.failures import LINK_ERRORS, explain
from mentalcards.net.listening import Strangers
from mentalcards.peer.links import Links, NewRunner

_MOST_UNSENT: Final = 4 * RELIABLE_WINDOW
_PARTING_SECONDS: Final = 0.5


class Carrier(Protocol):
    """A program's own way of moving bytes between the peers of one table. It may lose, repeat and reorder them."""

    async def send(self, message: bytes) -> None:
        """To every other peer that it leads to. A message holds at most 64 KiB."""

    async def receive(self) -> bytes:
        """The next message that any of them sent."""


class Driver:
    def __init__(self, board: Switchboard, new_runner: NewRunner, nursery: trio.Nursery, own: Carrier | None) -> None:
        self.links = Links(board, self._carry, new_runner)
        self._nursery, self._own = nursery, own
        self._strangers = Strangers(MOST_HANDSHAKES, HANDSHAKE_SECONDS)
        self._pipes: dict[int, tuple[trio.MemorySendChannel[Send], trio.CancelScope]] = {}

    async def hang_up(self) -> None:
        await self.links.hang_up()
        with trio.move_on_after(_PARTING_SECONDS):
            while self._pipes:
                await trio.sleep(0.005)

    async def answer(self, socket: WebSocket, first: bytes | str) -> None:
        """For a WebSocket that came to our port, and its `first` message."""
        board = self.links.board
        conn = board.accept()

        async def talk(pipe: Pipe) -> None:
            pipe.received(first)
            with self._strangers.patience():
                while not board.is_claimed(conn):
                    pipe.received(await socket.receive())
            await _talk(socket, pipe)

        await self._new_pipe(conn, talk)()

    def _carry(self, order: Order) -> None:
        if isinstance(order, Open):
            self._nursery.start_soon(self._new_pipe(order.conn, partial(self._connect, order)))
        elif order.conn in self._pipes:
            outbox, scope = self._pipes[order.conn]
            if isinstance(order, Close):
                outbox.close()
                scope.relative_deadline = _PARTING_SECONDS
            else:
                try:
                    outbox.send_nowait(order)
                except trio.WouldBlock:
                    scope.cancel()  # The other end has long stopped reading.

    def _new_pipe(self, conn: int, use: Callable[[Pipe], Awaitable[None]]) -> Callable[[], Awaitable[None]]:
        """Orders for it are taken from now on, even before what is returned has begun to run."""
        sender, outbox = trio.open_memory_channel[Send](_MOST_UNSENT)
        self._pipes[conn] = sender, (scope := trio.CancelScope(relative_deadline=math.inf))

        async def run() -> None:
            why = ""
            try:
                with scope:
                    await use(Pipe(partial(self.links.opened, conn), partial(self.links.received, conn), outbox))
            except LINK_ERRORS as error:
                why = explain(error)
            del self._pipes[conn]
            self.links.closed(conn, why)

        return run

    async def _connect(self, order: Open, pipe: Pipe) -> None:
        if order.topics:
            from mentalcards.net.carriers.mqtt import MqttConnection  # Here, since most tables have no broker.

            await MqttConnection(order, pipe).run()
        elif order.url.startswith("webrtc:"):
            await webrtc.run_channel(order, pipe)
        elif order.url == OWN_URL and self._own:
            await _use_own(self._own, pipe)
        else:
            socket = await WebSocket.connect(Url.parse(order.url, "ws", "wss"))
            try:
                pipe.opened()
                await _talk(socket, pipe)
            finally:
                await trio.aclose_forcefully(socket.stream)


async def _talk(socket: WebSocket, pipe: Pipe) -> None:
    async def hear(message: bytes | str) -> None:
        pipe.received(message)

    async def speak() -> None:
        async for order in pipe.outbox:
            await socket.send(order.data)

    await socket.talk(hear, speak)


async def _use_own(carrier: Carrier, pipe: Pipe) -> None:
    """What the program's code raises ends the peer, and comes out of `host` or `join`: it is no link's failure."""

    async def listen() -> None:
        while True:
            pipe.received(bytes(await carrier.receive()))
            await trio.lowlevel.checkpoint()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(listen)
        pipe.opened()
        async for order in pipe.outbox:
            assert isinstance(order.data, bytes)
            await carrier.send(order.data)
        nursery.cancel_scope.cancel()
