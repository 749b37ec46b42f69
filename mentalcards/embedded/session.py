"""One place at one table: hosted, joined or taken up again."""

import asyncio
import math
import secrets
import time
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final, Protocol, TypeAlias, get_args

from mentalcards import language as lang
from mentalcards.crypto.hashing import digest
from mentalcards.crypto.identities import read_identity, spell_identity
from mentalcards.crypto.signatures import SigningKey
from mentalcards.embedded.journal import Journal, Seal
from mentalcards.embedded.keepsake import read_keepsake, write_keepsake
from mentalcards.embedded.runner import AsyncioRunner, link_in_memory, now
from mentalcards.errors import NetworkError, Refusal
from mentalcards.links.addresses import Meeting, OwnCarrier, Stun, spell_way
from mentalcards.links.carriers.orders import Order
from mentalcards.links.handshake import OwnEnd
from mentalcards.links.invite import SECRET_BYTES, Invite
from mentalcards.links.meeting.internet import services_named
from mentalcards.links.switchboard import Switchboard
from mentalcards.node.ended import EndedNode
from mentalcards.node.journal.log import MemoryLog, MemoryTranscript
from mentalcards.node.journal.setup import Notes, Setup
from mentalcards.node.node import Node
from mentalcards.node.owner import Owner, WhoDecides
from mentalcards.peer import Approval, Peer, arrive
from mentalcards.peer.afterwards import Afterwards
from mentalcards.peer.links import Links
from mentalcards.peer.runner import Runner
from mentalcards.referee.seating.members import check_person
from mentalcards.referee.seating.terms import Terms

_HOSTING: Final = "hosting"
_Spawn: TypeAlias = Callable[[Coroutine[Any, Any, object]], None]


class Device(Protocol):
    """What a session needs of its host. The host in turn reports `opened`, `received` and `closed`."""

    schemes: Collection[str]
    """Of the URLs that it can open."""

    def carry(self, order: Order) -> None: ...

    async def store(self, record: bytes) -> None:
        """Append it to the table's records. When this returns, it must survive a crash."""


def table_of(invite: str) -> str:
    """A name for the table that this invite or link leads to. It gives away nothing of the invite."""
    return digest("saved table", Invite.parse(invite).secret)[:16].hex()


def identity_of(key: bytes, carried: str | None = None) -> str:
    """A session's identity, as one secret word: the one that comes from `key`, or the one in the text `carried`."""
    return spell_identity(digest("identity", key) if carried is None else read_identity(carried))


def check_hosting(terms: Terms, name: str, bots: int, brokers: Sequence[str], schemes: Collection[str]) -> None:
    """Raises what `Session.host` would."""
    _check_name(name)
    if name.casefold() in (f"bot {number}" for number in range(1, bots + 1)):
        raise Refusal("bad_name", f"a bot will be called {name}; choose another name")
    hubs = [each for each in services_named(brokers) if not isinstance(each, Stun)]
    usable = [hub for hub in hubs if ("own" if isinstance(hub, OwnCarrier) else hub.url.scheme) in schemes]
    if (brokers or terms.players > bots + 1) and not usable:
        wanted = " or ".join(f"{scheme}://" for scheme in schemes if scheme not in ("own", "webrtc"))
        raise NetworkError(f"friends need a broker to meet you at, and here its address must begin with {wanted}")


def _check_name(name: str) -> None:
    check_person(name, "", ())
    lang.spell(lang.Say(name))


class Session:
    """With no `records`, call `host` or `join` first. Then `open` it."""

    def __init__(
        self,
        device: Device,
        key: bytes,
        saved_as: str,
        records: Sequence[bytes] = (),
        absence: WhoDecides = "clock",
        identity: str | None = None,
    ) -> None:
        """`key` is the player's lasting secret. It encrypts the journal, and gives the `identity` by default."""
        self._identity = SigningKey(read_identity(identity_of(key, identity)))
        if absence not in get_args(WhoDecides):
            raise Refusal("bad_absence", f'absence is "ask" or "clock", not {absence!r}')
        self._device, self._key, self.saved_as, self._absence = device, key, saved_as, absence
        self._journal = Journal(Seal(key, saved_as), records, device.store)
        self._log = self._journal.log(0)
        self._notes, self._transcript = Notes(self._log), MemoryTranscript()
        self._terms: Terms | None = None
        self._links: Links | None = None
        self._hosting = self._log.secrets.get(_HOSTING, {"bots": 0, "brokers": []})

    def host(self, terms: Terms, name: str, bots: int = 0, brokers: Sequence[str] = ()) -> None:
        """`brokers` may also hold any other way of an invite that a table shares, and the word `internet`."""
        check_hosting(terms, name, bots, brokers, self._device.schemes)
        self._terms, self._hosting = (
            terms,
            {"bots": bots, "brokers": [spell_way(each) for each in services_named(brokers)]},
        )
        self._log.remember(_HOSTING, self._hosting)
        _begin(self._notes, name, secrets.token_hex(SECRET_BYTES), None)

    def join(self, invite: str, name: str | None) -> None:
        """With no `name`, to watch."""
        parsed = Invite.parse(invite)
        if name is not None:
            _check_name(name)
        _begin(self._notes, name, parsed.secret.hex(), str(parsed))

    @property
    def _runner(self) -> Runner | None:
        return self._links.runner if self._links else None

    @property
    def name(self) -> str | None:
        return self._notes.setup.name if self._notes.setup else None

    @property
    def terms(self) -> Terms | None:
        return self._runner.snapshot.terms if self._runner else None

    @property
    def catching_up(self) -> float | None:
        """While a long history is being checked, also before the peer opens: the share of it that is done."""
        return self._runner.node.catching_up if self._runner else None

    @property
    def transcript(self) -> str:
        return "".join(f"{line}\n" for line in self._transcript.lines)

    @property
    def files(self) -> list[str]:
        """The transcript to hand in, and then each other branch, if a majority has taken back play."""
        return self._transcript.files

    @property
    def hosting(self) -> tuple[int, list[str]]:
        """The `bots` and the `brokers` that `host` was given."""
        return self._hosting["bots"], self._hosting["brokers"]

    @property
    def keepsake(self) -> str | None:
        """Once the table is complete: all that `stay` needs of the records. It holds the invite, and opens no card."""
        if not self._runner or not (company := self._runner.node.company) or not (setup := self._notes.setup):
            return None
        Notes(log := MemoryLog()).begin(setup, self._notes.link_seed)
        return write_keepsake(
            {**log.secrets, **self._runner.node.signer.vault.key_alone(), _HOSTING: self._hosting}, company
        )

    @property
    def keeps_journal(self) -> bool:
        """Whether the records would be of any use to a later session. If not, erase them: they hold secrets."""
        return self._runner.node.keeps_journal if self._runner else len(self._log) > 0

    def when_safe(self, action: Callable[[], object]) -> None:
        """For whatever else leaves the peer, such as a view or the transcript: it may hold a line not yet stored."""
        self._journal.when_safe(action)

    def opened(self, conn: int) -> None:
        if self._links:
            self._links.opened(conn)

    def received(self, conn: int, data: bytes | str) -> None:
        if self._links:
            self._links.received(conn, data)

    def closed(self, conn: int, why: str) -> None:
        if self._links:
            self._links.closed(conn, why)

    def wake(self) -> None:
        """The network may be back."""
        if self._links:
            self._links.board.wake()

    @asynccontextmanager
    async def open(self, approve: Approval | None = None, page: str | None = None) -> AsyncIterator[Peer]:
        """`page` is the address at which a host's link opens."""
        async with self._tasks() as spawn:
            yield await self._start(spawn, approve, page)

    @asynccontextmanager
    async def stay(self, keepsake: str, transcript: str) -> AsyncIterator[Afterwards]:
        """In place of `open`, at a table that is complete: give its end to whoever missed it, and hear of the next."""
        log, company = read_keepsake(keepsake, transcript)
        self._notes, self._hosting = Notes(log), log.secrets[_HOSTING]
        links, _, came_by = self._link(EndedNode(log, company, _owner(self._identity, self._absence), now()))
        if came_by:
            links.board.dial(came_by)
        async with self._tasks() as spawn:
            for job in (self._journal.keep(), links.runner.keep_time(), links.keep_time(), links.pass_on_news()):
                spawn(job)
            yield Afterwards(links.runner)

    @asynccontextmanager
    async def _tasks(self) -> AsyncIterator[_Spawn]:
        tasks: list[asyncio.Task[object]] = []
        try:
            async with asyncio.TaskGroup() as group:
                yield lambda job: tasks.append(group.create_task(job))
                assert self._links
                await self._links.hang_up()
                await self._journal.settle()
                for task in tasks:
                    task.cancel()
        except ExceptionGroup as failures:
            error: Exception = failures
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            raise error from None

    def _link(self, node: Node) -> tuple[Links, Invite, Invite | None]:
        """Also our own invite, and the one that we came by."""
        setup = self._notes.setup
        assert setup
        came_by = Invite.parse(setup.dials) if setup.dials else None
        me = OwnEnd(bytes.fromhex(setup.secret), SigningKey(self._notes.link_seed), node.key)
        services = came_by.services if came_by else services_named(self._hosting["brokers"])
        board = Switchboard(me, services, self._device.schemes, _clock)
        self._links = Links(board, self._carry, partial(AsyncioRunner, node, self._journal))
        return self._links, Invite(me.pin, me.secret, services), came_by

    async def _start(self, spawn: _Spawn, approve: Approval | None, page: str | None) -> Peer:
        setup = self._notes.setup
        assert setup, "a session with no records must host or join"
        node = Node(self._log, self._transcript, _owner(self._identity, self._absence), now())
        links, own_invite, came_by = self._link(node)
        runner, board = links.runner, links.board
        spawn(self._journal.keep())
        await runner.replay()
        bots = [await self._bot(number, setup.secret) for number in range(1, self._hosting["bots"] + 1)]
        if came_by:
            board.dial(came_by)
        address = board.address([], False, as_host=not came_by) if setup.name and (came_by or board.hubs) else None
        await runner.run(lambda: node.start(address, self._terms))
        for job in (runner.keep_time(), links.keep_time(), links.pass_on_news()):
            spawn(job)
        for bot in bots:
            spawn(link_in_memory(runner, bot, runner.snapshot.versions[0]))
            spawn(bot.keep_time())
            spawn(_play_as_bot(bot, runner))
        await links.insist_on_table()
        spawn(links.warn(of_one_link=True, of_hubs=not came_by))
        await arrive(runner, approve)
        invite = own_invite if address and board.hubs else None
        if invite and came_by and any(isinstance(hub, Meeting) for hub in came_by.hubs):
            invite = came_by  # Any player answers for it, even while this one's phone is busy sending it.
        peer = Peer(runner, Path(f"{self.saved_as[:8]}.transcript"), self.saved_as, invite, None)
        peer.link = invite.link(page) if invite and page else None
        return peer

    async def _bot(self, number: int, secret: str) -> AsyncioRunner:
        log = self._journal.log(number)
        if not (notes := Notes(log)).setup:
            # Where others may sit, they must know whose word a bot follows.
            alone = not self._terms or self._terms.seats <= self._hosting["bots"] + 1
            name = f"Bot {number}" if alone else f"{(self.name or '')[:20]}'s bot {number}"
            _begin(notes, name, secret, "its host")
        identity = SigningKey(digest("bot identity", self._key, self.saved_as, number))
        bot = AsyncioRunner(Node(log, MemoryTranscript(), _owner(identity, self._absence), now()), self._journal)
        await bot.replay()
        await bot.run(lambda: bot.node.start(None))
        return bot

    def _carry(self, order: Order) -> None:
        self._journal.when_safe(partial(self._device.carry, order))


def _begin(notes: Notes, name: str | None, secret: str, dials: str | None) -> None:
    notes.begin(Setup(name, secret, dials, None, None, None), secrets.token_bytes(32))


def _clock() -> int:
    return time.time_ns() // 10**6


def _owner(identity: SigningKey, absence: WhoDecides) -> Owner:
    return Owner(identity, _clock, wait=math.inf, absence=absence)


async def _play_as_bot(bot: Runner, person: Runner) -> None:
    await arrive(bot, None)
    await Peer(bot, Path(), "", None, None).run_bot(follows=Peer(person, Path(), "", None, None))
