"""The page's place at a table: a session, and the interface of `--web` on top."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Final, NoReturn

import mentalcards as mc
from mentalcards.embedded import Session
from peers.ledger.nights import Night
from peers.ledger.tonight import night_so_far
from peers.page.inside import nights
from peers.page.inside.ending import Ending, Highlights
from peers.page.inside.wiring import Page, Wiring
from peers.prompts.dialogue import Dialogue
from peers.prompts.hosting import STAY_SECONDS, afterwards
from peers.prompts.states import Message
from peers.prompts.story import Story
from peers.text.narration import OPEN_BOOKS_WARNING, describe_outcome

_PROGRESS_SECONDS: Final = 0.1


class Place(Wiring):
    def __init__(
        self, page: Page, address: str, table: str, key: bytes | None, records: Sequence[bytes], identity: str | None
    ) -> None:
        """An onlooker has no `key`, and nothing is stored for it."""
        super().__init__(page, address)
        self._address, self._key, self._resuming = address, key, bool(records)
        self.session = Session(self, key or secrets.token_bytes(32), table, records, "ask", identity)
        self.inbox = asyncio.Queue[str]()
        self.peer: mc.Peer | None = None
        self.ending: Ending | None = None

    async def store(self, record: bytes) -> None:
        if self._key and not self.ending:
            await self._page.ask("append", record, self._label(finished=False))

    async def play(self) -> None:
        """Returns when the table has ended, and we have stayed for the others."""
        session, link_to = self.session, self._address if self._address.startswith("http") else None
        progress = asyncio.create_task(self._show_progress())
        try:
            async with session.open(self._approve, link_to) as peer:
                progress.cancel()  # From here on the table's own notices tell of it.
                self.peer, highlights = peer, Highlights(peer.earlier)
                story, _ = await asyncio.gather(self._show(peer), self._follow_deals(peer, highlights))
                await self._end(peer, story, highlights)
        except mc.StorageError:
            raise  # The journal may be another tab's by now.
        except mc.MentalCardsError:
            if self._key and not self.ending and not session.keeps_journal:
                await self._page.ask("finish")
            raise
        finally:
            progress.cancel()

    async def _follow_deals(self, peer: mc.Peer, highlights: Highlights) -> None:
        """The ledger is kept hand by hand, since a table that nobody ends counts too."""
        kept = None
        async for event in peer.events():
            highlights.hear(event)
            is_news = isinstance(event, mc.DealEnded | mc.Regrouped) and peer.snapshot.tally != kept
            if self._key and (is_news or isinstance(event, mc.Outcome)):
                kept = peer.snapshot.tally
                if (found := self._nights(peer)) or isinstance(event, mc.Outcome):
                    await self._page.ask("keepNights", nights.sealed(found, self._key, self.session.saved_as))

    def _nights(self, peer: mc.Peer) -> list[Night]:
        """Empty if nobody but our own bots has played with us."""
        view, tally = peer.view, peer.snapshot.tally
        is_poker = "chip_value" in peer.game.options or view.display.scene.get("kind") == "poker"
        if not is_poker or len(tally.players) <= self.session.hosting[0] + 1:
            return []
        has_accounts = "ledger" in view.display.scene
        if peer.outcome and ((files := self.session.files)[1:] or not has_accounts):
            return nights.audited(files)
        return [night_so_far(peer.game, tally, view, peer.outcome)] if has_accounts else []

    async def _end(self, peer: mc.Peer, story: Story, highlights: Highlights) -> None:
        session, outcome = self.session, await peer.wait()
        transcript, *branches = session.files
        session.when_safe((stored := asyncio.Event()).set)
        await stored.wait()
        if self._key and not session.keeps_journal:
            bots, brokers = session.hosting
            if "same" in (choices := afterwards(peer, bots) if outcome.status == "complete" else {}):
                choices["same"]["brokers"] = brokers
            self.ending = Ending(
                describe_outcome(outcome),
                peer.transcript.name,
                transcript,
                branches,
                outcome.status,
                [*highlights.shown(peer.game, peer.terms, peer.snapshot.tally, peer.view, outcome)],
                session.name or "",
                time.time(),
                choices,
                session.keepsake,
            )
            await self._page.ask("finish", self.ending.sealed(self._key, session.saved_as), self._label(finished=True))
        stays = bool(self.ending and self.ending.keepsake)
        self._page.tell("ended", branches)
        for message in story.farewell(outcome, transcript, stays):
            self._page.tell("show", json.dumps(message))
        await asyncio.sleep(STAY_SECONDS if stays else 0)

    async def _show_progress(self) -> NoReturn:
        while True:
            if (share := self.session.catching_up) is not None:
                self._page.tell("catchingUp", share)
            await asyncio.sleep(_PROGRESS_SECONDS)

    async def _show(self, peer: mc.Peer) -> Story:
        dialogue, story = Dialogue(peer, self._send), Story(peer, self._send, qr=_qr(peer.link))
        tasks: list[asyncio.Task[None]] = []

        def spawn(job: Callable[[], Coroutine[Any, Any, None]]) -> None:
            tasks.append(group.create_task(job()))

        async def listen() -> NoReturn:
            dialogue.resend()
            self._send(story.so_far())
            while True:
                await dialogue.receive(await self.inbox.get(), spawn)

        self.session.when_safe(lambda: self._page.tell("seated"))
        async with asyncio.TaskGroup() as group:
            following = group.create_task(story.follow()), group.create_task(dialogue.follow(spawn))
            spawn(listen)
            await asyncio.wait(following)
            for task in tasks:
                task.cancel()
        dialogue.end()
        return story

    def _send(self, message: Message) -> None:
        text = json.dumps(message)
        self.session.when_safe(lambda: self._page.tell("show", text))

    async def _approve(self, terms: mc.Terms) -> bool:
        asks = terms.open_books and self._key and not self._resuming
        return not asks or bool(await self._page.ask("approve", OPEN_BOOKS_WARNING))

    def _label(self, finished: bool) -> Message:
        terms = self.session.terms
        return {"game": terms.game if terms else "", "name": self.session.name, "finished": finished}


def _qr(link: str | None) -> Sequence[Sequence[int]]:
    if not link:
        return ()
    import segno  # Slow to import, and most guests have no link to pass on.

    try:
        return segno.make_qr(link, error="l").matrix
    except segno.DataOverflowError:
        return ()
