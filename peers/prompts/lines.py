"""Standard input, line by line, whether it is a pipe, a file or a console."""

import os
from collections.abc import AsyncGenerator
from typing import Final

import trio

LINE_BYTES: Final = 2 * 1024 * 1024


async def input_lines(descriptor: int = 0) -> AsyncGenerator[bytes, None]:
    """A line that is too long is cut one byte over `LINE_BYTES`, so the reader can tell."""
    line = b""
    while chunk := await trio.to_thread.run_sync(_read, descriptor, abandon_on_cancel=True):
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield (line + end)[: LINE_BYTES + 1]
            line = b""
        line = (line + rest)[: LINE_BYTES + 1]
    if line:
        yield line


def _read(descriptor: int) -> bytes:
    # Not sys.stdin: a thread left waiting there holds its lock, and Python aborts at exit.
    try:
        return os.read(descriptor, 65536)
    except OSError:
        return b""
