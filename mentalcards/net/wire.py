"""Lines of ASCII over a stream."""

import ssl
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Final

import trio

from mentalcards.errors import FormatError, NetworkError

BROKEN: Final = (OSError, ssl.SSLError, trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError, EOFError)
"""The ways in which a connection ends."""
LINK_ERRORS: Final = (*BROKEN, FormatError, NetworkError)


class Wire:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self.stream = stream
        self._buffer = bytearray()
        self.chunks_sent = self.chunks_received = 0
        self.sending = self.receiving = False
        """For a watchdog. That is cheaper than a deadline on each of a thousand small reads and writes."""

    async def send(self, lines: Iterable[str]) -> None:
        """One task may send at a time, and after a cancelled send the wire must be closed: half a line may be out."""
        self.sending = True
        await self.stream.send_all("".join(f"{line}\n" for line in lines).encode("ascii"))
        self.sending, self.chunks_sent = False, self.chunks_sent + 1

    async def receive(self, limit: int) -> list[str]:
        """Every whole line that has arrived, waiting for one at least."""
        await self._fill(limit)
        *lines, self._buffer = self._buffer.split(b"\n")
        return [line.decode("latin-1") for line in lines]

    async def receive_one(self, limit: int) -> str:
        await self._fill(limit)
        line, _, self._buffer = self._buffer.partition(b"\n")
        return line.decode("latin-1")

    async def close(self) -> None:
        try:
            await trio.aclose_forcefully(self.stream)
        finally:
            # An `SSLStream` refers to itself, so under a flood the buffers of thousands would await the collector.
            vars(self.stream).clear()

    async def _fill(self, limit: int) -> None:
        searched = 0
        while self._buffer.find(b"\n", searched) < 0:
            if (searched := len(self._buffer)) > limit:
                raise FormatError(f"a line holds at most {limit:,} bytes")
            self.receiving = True
            chunk = await self.stream.receive_some()
            self.receiving, self.chunks_received = False, self.chunks_received + 1
            if not chunk:
                raise EOFError("the other side closed the connection")
            self._buffer += chunk


async def read_word_line(stream: trio.abc.ReceiveStream, limit: int = 128) -> list[str]:
    """The words of one short line, read a byte at a time so that whatever follows stays in the stream."""
    line = b""
    while not line.endswith(b"\n"):
        byte = await stream.receive_some(1)
        if not byte or len(line) > limit:
            raise EOFError("no greeting came")
        line += byte
    return line.decode("latin-1").split()


async def until_first_ends(*jobs: Callable[[], Awaitable[None]]) -> None:
    """Run the halves of one connection. When either returns or breaks, the other is cancelled."""

    async def run(job: Callable[[], Awaitable[None]]) -> None:
        with suppress(*BROKEN, FormatError):
            await job()
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for job in jobs:
            nursery.start_soon(run, job)
