"""The three ways to a table: `host`, `join` and `resume`."""

import secrets
import time
from collections.abc import AsyncIterator, Callable, Container, Iterable, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Final, TypedDict, Unpack, get_args
from weakref import WeakKeyDictionary

import trio

from mentalcards import language as lang
from mentalcards.crypto.signatures import SigningKey
from mentalcards.errors import Refusal, StorageError
from mentalcards.games import load_game
from mentalcards.links.addresses import Relay, Route, Url, split_address
from mentalcards.links.handshake import OwnEnd
from mentalcards.links.invite import SECRET_BYTES, Invite
from mentalcards.links.switchboard import Switchboard
from mentalcards.net.carriers import webrtc
from mentalcards.net.driver import Carrier, Driver
from mentalcards.net.http import serve_http
from mentalcards.net.port import Port
from mentalcards.net.runner import TrioRunner
from mentalcards.net.site import Site
from mentalcards.net.ways import Ways, changed_services
from mentalcards.node.joining.guests import read_guest_list
from mentalcards.node.journal.setup import Notes, Setup
from mentalcards.node.node import Node
from mentalcards.node.owner import Owner, WhoDecides
from mentalcards.peer import Approval, Peer, arrive
from mentalcards.referee.seating.members import check_person
from mentalcards.referee.seating.terms import DEFAULT_TIMEOUT, Terms
from mentalcards.rules import Game
from mentalcards.seat import Consent, Forbids, usual_consent
from mentalcards.storage.folder import Storage
from mentalcards.storage.home import journal_at
from mentalcards.storage.journal import Journal
from mentalcards.storage.transcript import TranscriptFile


class Local(TypedDict, total=False):
    """What concerns this peer alone."""

    home: str | PathLike[str] | None
    """The folder for the identity and the journal. By default, the user's own."""
    transcript: str | PathLike[str] | None
    """By default, a new file under `home`."""
    games: Iterable[Game]
    """Games to look in, before the installed ones, for the game that the table names."""
    consent: Consent
    admit: Iterable[str] | None
    """Seat only the players with these fingerprints, and do so unasked; or ["anyone"]. Resuming keeps the list."""
    known: Container[str]
    """The fingerprints of those who may join late without the player being asked."""
    absence: WhoDecides
    """With `"ask"`, a costly absence waits for `Peer.play_on`. By default the `"clock"` decides."""
    wait: float
    """For how many seconds to wait at a table that cannot go on, for want of players: 0, or up to `math.inf`."""
    rules: Mapping[str, Forbids]
    """On resuming, what the hidden rules of the earlier run forbid, by name."""
    progress: Callable[[float], object]
    """Until the peer opens, it is told each second what share of a long history is checked. Later a `Notice` says."""


class Reach(Local, total=False):
    """How others reach this peer."""

    listen: str | None
    """`HOST:PORT`. Port 0 picks a free one; with no port, the one last chosen is used."""
    advertise: str | None
    """The `HOST` or `HOST:PORT` to put in the invite, or the `https://` address of a proxy that leads to the port."""
    relay: str | None
    """The `HOST:PORT` of a `mentalcards relay`, or the `wss://` address of a proxy that leads to one."""
    carrier: Carrier | None
    """The program's own way of moving bytes. Every peer is given one, on resuming too."""
    via: Iterable[str] | None
    """The URLs of MQTT brokers to meet at."""
    internet: bool
    """Meet at public Nostr relays, and talk over WebRTC. Show players `mentalcards.serving.who_learns(invite)`."""
    meet: Iterable[str] | None
    """The `wss://` URLs of Nostr relays, in place of the built-in ones. It implies `internet`."""
    stun: Iterable[str] | None
    """`stun:HOST` or `turn:USER:PASSWORD@HOST`, in place of the built-in STUN servers."""
    mesh: bool
    """As a guest, listen for the other players too, and be told when all passes through one of them."""
    site: str | PathLike[str] | None
    """A folder with the page for browsers, to serve on the port."""
    page: str | None
    """The address of a copy of that page, for `Peer.link` to lead to."""
    beside: Peer | None
    """A peer of this program, which must stay open. Be reached as it is, on the very same port."""


_SESSIONS: Final[WeakKeyDictionary[Peer, "_Session"]] = WeakKeyDictionary()
_LEAVING_SECONDS: Final = 5.0
"""A program that is still here so long after the end is staying."""


def host(
    game: Game | str,
    *,
    name: str,
    players: int | None = None,
    seats: int | None = None,
    deals: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    open_books: bool = False,
    options: Mapping[str, object] | None = None,
    **reach: Unpack[Reach],
) -> AbstractAsyncContextManager[Peer]:
    """Create a table. Play begins when `players` are seated; later ones may join up to `seats`.

    It listens on every address unless given `listen`, `relay` or `carrier`.
    """
    if name is None:
        raise Refusal("bad_name", "a host needs a name: only those who join can watch")
    rules = load_game(game)
    terms = Terms.of(
        rules, players=players, seats=seats, deals=deals, timeout=timeout, open_books=open_books, options=options
    )
    setup = Setup(
        name, secrets.token_hex(SECRET_BYTES), listen=None if reach.get("relay") or reach.get("carrier") else ""
    )
    reach["games"] = [rules]
    return _open(reach, setup, terms=terms)


def join(
    invite: str, *, name: str | None, approve: Approval | None = None, **reach: Unpack[Reach]
) -> AbstractAsyncContextManager[Peer]:
    """Ask for a seat at a table, or with no `name` watch it. If `home` holds our seat there, take that up again.

    `approve` sees the table's terms, open books among them, before anything is signed.
    """
    parsed = Invite.parse(invite)
    # A player at a relay has an invite of its own to give.
    relay = next((str(hub) for hub in parsed.hubs if isinstance(hub, Relay) and name), None)
    setup = Setup(name, parsed.secret.hex(), str(parsed), relay=relay)
    return _open(reach, setup, approve=approve)


def resume(table: str | None = None, **reach: Unpack[Reach]) -> AbstractAsyncContextManager[Peer]:
    """Take up the same seat, with the same cards, at an unfinished table: by default the newest in `home`.

    It is reached as it was before, except in what is given here.
    """
    return _open(reach, None, table=table)


@asynccontextmanager
async def _open(
    reach: Reach,
    setup: Setup | None,
    *,
    terms: Terms | None = None,
    approve: Approval | None = None,
    table: str | None = None,
) -> AsyncIterator[Peer]:
    try:
        async with AsyncExitStack() as cleanup:
            session = _Session(reach, setup, table, cleanup)
            async with trio.open_nursery() as nursery:
                yield await session.start(nursery, terms, approve)
                await session.driver.hang_up()
                nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        error = _sole_cause(group)
        raise error from error.__cause__


def _sole_cause(group: BaseExceptionGroup[BaseException]) -> BaseException:
    """trio wraps even one error, and Ctrl-C, in a group. Callers want the error."""
    causes = [_sole_cause(each) if isinstance(each, BaseExceptionGroup) else each for each in group.exceptions]
    causes = [each for each in causes if not isinstance(each, trio.Cancelled)] or causes
    interrupts = [each for each in causes if isinstance(each, KeyboardInterrupt)]
    return interrupts[0] if interrupts else causes[0] if len(set(map(repr, causes))) == 1 else group


class _Session:
    def __init__(self, reach: Reach, setup: Setup | None, table: str | None, cleanup: AsyncExitStack) -> None:
        self._home, self._resuming = Storage(reach.get("home")), setup is None
        if setup and setup.name is not None:
            check_person(setup.name, "", ())
            lang.spell(lang.Say(setup.name))
        if not reach.get("wait", 0) >= 0:
            raise Refusal("bad_wait", "wait is a number of seconds, from 0 to math.inf")
        if (absence := reach.get("absence", "clock")) not in get_args(WhoDecides):
            raise Refusal("bad_absence", f'absence is "ask" or "clock", not {absence!r}')
        if (admit := reach.get("admit")) is not None:
            reach["admit"] = read_guest_list(admit)
        self._before = before = _SESSIONS[peer] if (peer := reach.get("beside")) else None
        if before and setup:
            setup, reach = before.lend(setup, reach)
        self._reach = reach
        self._journal = _journal_for(self._home, setup, table)
        self._notes = Notes(self._journal)
        if setup and (was := self._notes.setup):
            self._resuming, setup = True, replace(was, dials=was.dials and setup.dials)
        self._node: Node | None = None
        cleanup.callback(self._close_journal)
        if not (setup := setup or self._notes.setup):
            raise StorageError(
                f"the peer in {self._home.path} had not reached a table, or had left it; start it afresh"
            )
        identity = self._home.identity()
        self._page = Url.parse(page, "https", "http") if (page := reach.get("page")) else None
        self._site = Path(site) if (site := reach.get("site")) else None
        self._carrier = reach.get("carrier")
        shared = before._ways.listener if before and before._setup.listen is not None else None
        self._port: Port = before._port if before and shared else Port()
        self._ways: Ways = Ways(_with(reach, setup), self._home.settings().port, bool(self._carrier), shared)
        self._owns_port = self._ways.listener is not shared
        if self._ways.listener and self._owns_port:
            cleanup.push_async_callback(trio.aclose_forcefully, self._ways.listener)
        if port := split_address(reach.get("listen") or "")[1]:
            self._home.change_settings(port=port)
        self._setup: Setup = self._ways.setup
        self._cleanup = cleanup
        path = reach.get("transcript") or self._setup.transcript or self._home.transcript_path(self._journal)
        self._transcript = TranscriptFile(Path(path).absolute(), self._resuming)
        cleanup.callback(self._close_transcript)
        if self._resuming:
            self._notes.change(self._setup)
        else:
            self._notes.begin(replace(self._setup, transcript=str(self._transcript.path)), secrets.token_bytes(32))
        games, consent = tuple(reach.get("games", ())), reach.get("consent", usual_consent)
        wait, rules = reach.get("wait", 0), reach.get("rules", {})
        self._progress = reach.get("progress") or int
        self._owner = Owner(
            identity,
            lambda: time.time_ns() // 10**6,
            games,
            consent,
            wait=wait,
            rules=rules,
            absence=absence,
            admit=self._setup.admit,
            known=reach.get("known", ()),
        )

    async def start(self, nursery: trio.Nursery, terms: Terms | None, approve: Approval | None) -> Peer:
        self._node = node = Node(self._journal, self._transcript, self._owner, trio.current_time())
        setup, ways = self._setup, self._ways
        me = OwnEnd(bytes.fromhex(setup.secret), SigningKey(self._notes.link_seed), node.key)
        board = Switchboard(me, ways.services, ways.schemes, self._owner.clock)
        if setup.dials:
            board.dial(Invite.parse(setup.dials))
        self.driver = Driver(board, partial(TrioRunner, node, progress=self._progress), nursery, self._carrier)
        links, runner = self.driver.links, self.driver.links.runner
        if "webrtc" in ways.schemes:
            nursery.start_soon(webrtc.prepare)
        await runner.replay()
        await runner.run(lambda: node.start(ways.address(board), terms), slow=True)
        nursery.start_soon(links.keep_time)
        nursery.start_soon(links.pass_on_news)
        self._port.drivers.append(self.driver)
        self._cleanup.callback(self._port.drivers.remove, self.driver)
        if ways.listener and self._owns_port:
            nursery.start_soon(serve_http, ways.listener, Site(self._site, self._port.answer).answer)
        if terms:
            await links.insist_on_hubs()
        nursery.start_soon(runner.keep_time)
        await links.insist_on_table()
        nursery.start_soon(links.warn, setup.mesh_port is not None, not setup.dials)
        await arrive(runner, approve)
        invite = ways.invite(me.pin)
        peer = Peer(runner, self._transcript.path, self._journal.path.stem, invite, ways.nearby(me.pin))
        if invite and (page := self._page or (self._site and next(iter(invite.pages), None))):
            peer.link = invite.link(page)
        _SESSIONS[peer] = self
        self._cleanup.callback(_SESSIONS.pop, peer)
        nursery.start_soon(self._drop_secrets_if_staying, peer)
        if self._before and (oldest := self._before._before) and oldest.driver.links.runner.backlog.outcome:
            nursery.start_soon(oldest.driver.hang_up)  # Or an evening's tables would pile up at the relays.
        return peer

    def lend(self, setup: Setup, reach: Reach) -> tuple[Setup, Reach]:
        """For a table `beside` this one. A guest takes the table's services from its new invite."""
        ours, lent = (
            self._setup,
            Reach(page=self._reach.get("page"), site=self._site, mesh=self._reach.get("mesh", False)),
        )
        setup = replace(setup, listen=ours.listen, advertise=ours.advertise, admit=ours.admit)
        if not setup.dials:
            setup = replace(setup, relay=ours.relay, via=ours.via)
        return setup, lent | reach

    async def _drop_secrets_if_staying(self, peer: Peer) -> None:
        await peer.wait()
        await trio.sleep(_LEAVING_SECONDS)
        if not (runner := self.driver.links.runner).node.keeps_journal:
            await runner.run(self._journal.move_to_memory)

    def _close_transcript(self) -> None:
        if self._node:
            with suppress(StorageError):  # Resuming writes it again.
                self._node.flush(closing=True)
        self._transcript.close()

    def _close_journal(self) -> None:
        if self._node.keeps_journal if self._node else self._resuming and self._notes.setup:
            self._journal.close()
        else:
            self._journal.erase()


def _journal_for(home: Storage, setup: Setup | None, table: str | None) -> Journal:
    if not setup:
        return home.open_journal(table)
    kept = journal_at(home, setup.secret, setup.name) if setup.dials and setup.name else None
    return home.new_journal() if kept is None else kept


def _with(reach: Reach, setup: Setup) -> Setup:
    """`setup`, but for what the caller has chosen."""
    chosen: dict[str, Any] = {name: reach.get(name) for name in ("listen", "advertise", "relay", "admit")}
    chosen["via"] = changed_services(
        setup, reach.get("via"), reach.get("internet", False), reach.get("meet"), reach.get("stun")
    )
    if reach.get("mesh") and setup.dials and setup.name:
        chosen["mesh_port"] = setup.mesh_port or 0
    if setup.listen and (listen := reach.get("listen")) is not None and split_address(listen)[1] is None:
        chosen["listen"] = Route(split_address(listen)[0], split_address(setup.listen)[1] or 0).address
    return replace(setup, **{name: value for name, value in chosen.items() if value is not None})
