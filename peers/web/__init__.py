"""The browser front: the player's own page, served on loopback. See docs/players/browser.md."""

import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final, NoReturn, TypeAlias

import trio

import mentalcards as mc
from mentalcards.serving import Request, listen_on_loopback, serve_http
from peers.cards.desk import Desk
from peers.cards.shelf import Shelf
from peers.decks.offer import deck_of
from peers.prompts.again import Again
from peers.text.output import emit, show
from peers.web.guard import Guard
from peers.web.hub import Hub
from peers.web.site import WebInterface

__all__ = ["WebFront"]

ResumeCommand: TypeAlias = Callable[[mc.Peer], str | None]
"""Gives None for a spectator, who has no seat to take again."""
_FAREWELL_SECONDS: Final = 15
_TEXT_BROWSERS: Final = ("www-browser", "links", "elinks", "lynx", "w3m")


class WebFront:
    """One address for a whole evening. Call it with each table's peer, while `serve` runs."""

    def __init__(
        self, address: str, as_json: bool, resume_command: ResumeCommand, home: Path | None, stays: bool
    ) -> None:
        """The port is taken at once, so that a bad address is reported before anyone counts on this seat."""
        self._listener = listen_on_loopback(address, "--web")
        self._guard, self._shelf = Guard(*self._listener.getsockname()[:2]), Shelf(home)
        self._as_json, self._resume_command, self._stays = as_json, resume_command, stays
        self._site: WebInterface | None = None
        self._has_table = trio.Event()

    async def serve(self) -> NoReturn:
        async def answer(request: Request) -> None:
            assert self._site
            await self._site.answer(request)

        await self._has_table.wait()
        if self._as_json:
            emit("web", url=self._guard.url)
        else:
            show(f"Your table, for your eyes only: {self._guard.url}")
        async with trio.open_nursery() as nursery:
            if sys.stdout.isatty() and not self._as_json:
                opening = partial(trio.to_thread.run_sync, _open, self._guard.ticket_url, abandon_on_cancel=True)
                nursery.start_soon(opening)
            await serve_http(trio.SocketListener(trio.socket.from_stdlib_socket(self._listener)), answer)

    async def __call__(self, peer: mc.Peer) -> None:
        hub = Hub(peer, self._resume_command(peer), self._stays)
        self._site = WebInterface(self._guard, hub, peer, Desk(self._shelf, lambda: deck_of(peer).from_file))
        self._has_table.set()
        await hub.run()
        with trio.move_on_after(_FAREWELL_SECONDS):
            await hub.until_pages_have_all()

    def offer(self, again: Again) -> None:
        """Let the page of the table that has ended choose the next."""
        assert self._site
        self._site.again = again


def _open(url: str) -> None:
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        if Path(browser.name).name not in _TEXT_BROWSERS:  # These would take over the terminal, and run no script.
            browser.open(url)
