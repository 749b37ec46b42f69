"""What `--web` serves: the page's files, its socket, the transcript and what it asks about cards and decks."""

import json
import traceback
from collections import Counter
from collections.abc import Mapping
from contextlib import aclosing
from typing import Final, NamedTuple
from urllib.parse import quote

import trio

import mentalcards as mc
from mentalcards.serving import Request
from peers.cards.desk import REQUEST_BYTES, Desk
from peers.decks import FILE_BYTES, DeckError, parse_deck
from peers.prompts.again import Again
from peers.prompts.hosting import games_on_offer, read_wish
from peers.prompts.lines import LINE_BYTES
from peers.web.files import page_files, type_of
from peers.web.guard import Guard
from peers.web.hub import Hub, read_transcript

_BODY_BYTES: Final = max(FILE_BYTES + 1, REQUEST_BYTES)
_HEADERS: Final = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "font-src 'self'; media-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
}


class Reply(NamedTuple):
    status: int
    body: bytes = b""
    type: str = "text/plain"
    headers: Mapping[str, str] = {}


class WebInterface:
    def __init__(self, guard: Guard, hub: Hub, peer: mc.Peer, desk: Desk) -> None:
        self._guard, self._hub, self._peer, self._desk = guard, hub, peer, desk
        self.again: Again | None = None
        """Set while the peer stays after the end."""
        self._files = {path: Reply(200, body, type_of(path)) for path, body in page_files([peer.game]).items()}
        """Read once, by name, so that no request ever chooses a path on disk."""

    async def answer(self, request: Request) -> None:
        path = self._guard.inner_path(request.path)
        if request.wants_socket and path == "socket" and self._guard.trusts(request.headers, needs_origin=True):
            return await self._talk(request)
        body = await request.body(_BODY_BYTES if path is not None else 0)
        try:
            reply = await self._reply(request, path, body)
        except Exception:  # A fault in reading a deck or a card must not cost the player their seat.
            traceback.print_exc()
            reply = Reply(500, b"That failed. The terminal says why.\n")
        kind = f"{reply.type}; charset=utf-8" if reply.type.startswith("text/") else reply.type
        headers = {**_HEADERS, "content-type": kind, **reply.headers}
        return await request.reply(reply.status, reply.body, headers)

    async def _reply(self, request: Request, path: str | None, body: bytes) -> Reply:
        reading = request.method in ("GET", "HEAD")
        if not self._guard.trusts(request.headers, needs_origin=request.wants_socket or not reading):
            return Reply(403, b"This table answers only its own page, on loopback.\n")
        if reading and (self._guard.redeem(request.path) or f"{request.path}/" == self._guard.home):
            return Reply(303, headers={"location": self._guard.home})
        if path is None:
            return Reply(403, b"Open the whole address that mentalcards printed, with its token.\n")
        if (request.method, path) == ("POST", "deck"):
            return await _read_deck(body)
        if request.method == "POST" and path.startswith("cards/"):
            body = body[:REQUEST_BYTES]
            return Reply(*await trio.to_thread.run_sync(self._desk.answer, path, body, abandon_on_cancel=True))
        if path == "again":
            return self._what_next(None if reading else body)
        if not reading:
            return Reply(405, headers={"allow": "GET, HEAD"})
        if path == "transcript":
            return await self._transcript()
        if path == "games":
            return _as_json(games_on_offer([self._peer.game]))
        return self._files.get(path or "index.html") or Reply(404, b"There is no such page.\n")

    def _what_next(self, wish: bytes | None) -> Reply:
        if wish is None:
            return _as_json({"table": self._peer.saved_as, **(self.again.state() if self.again else {})})
        if not self.again:
            return Reply(409, b"this table has not ended")
        try:
            self.again.choose(read_wish(wish))
        except mc.MentalCardsError as mistake:
            return Reply(400, str(mistake).encode(errors="replace"))
        return Reply(202)

    async def _transcript(self) -> Reply:
        path = self._peer.transcript
        saved = {"content-disposition": f"attachment; filename*=UTF-8''{quote(path.name, errors='replace')}"}
        try:
            return Reply(200, await read_transcript(path), headers=saved)
        except OSError as error:
            return Reply(404, f"The transcript cannot be read: {error.strerror}\n".encode())

    async def _talk(self, request: Request) -> None:
        async def speak() -> None:
            async with aclosing(self._hub.farewell()) as farewell:
                for source in (messages, farewell):
                    async for message in source:
                        await socket.send(json.dumps(message, separators=(",", ":")))

        socket = await request.accept_socket(2 * LINE_BYTES)  # So that the engine can say why one is too long.
        with self._hub.page() as messages:
            await socket.talk(self._hub.engine.receive, speak)


async def _read_deck(data: bytes) -> Reply:
    try:
        deck = await trio.to_thread.run_sync(parse_deck, data)
    except DeckError as error:
        return Reply(400, str(error).encode(errors="replace"))
    main, side = (list(Counter(zone).elements()) for zone in (deck.main, deck.side))
    return _as_json({"main": main, "side": side, "notes": deck.notes})


def _as_json(value: object) -> Reply:
    return Reply(200, json.dumps(value).encode(), "application/json")
