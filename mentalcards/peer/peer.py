"""`Peer`: a program's handle on its place at a table."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Final, TypeAlias

from mentalcards import language as lang
from mentalcards.errors import NetworkError, Refusal
from mentalcards.links.invite import Invite
from mentalcards.node import acts
from mentalcards.node.joining.guests import read_guest_list
from mentalcards.node.snapshot import Snapshot
from mentalcards.peer.afterwards import Afterwards
from mentalcards.peer.runner import Runner
from mentalcards.referee.events import Event, Notice, Outcome
from mentalcards.referee.seating.terms import Terms
from mentalcards.referee.state import PAUSE
from mentalcards.rules import Game, Move, Player, Prompt, View
from mentalcards.rules.game import ask_bot
from mentalcards.seat import Chair, Wish

Approval: TypeAlias = Callable[[Terms], Awaitable[bool]]
_BOT_TRIES: Final = 200
_BOT_IDLE_SECONDS: Final = 0.2


async def arrive(runner: Runner, approve: Approval | None) -> None:
    """What comes between starting a node and making its `Peer`: the history, the terms, and asking for a seat."""
    await runner.until(lambda: runner.snapshot.arrived)
    assert runner.snapshot.terms
    if approve and not await approve(runner.snapshot.terms):
        raise NetworkError("the table's terms were not accepted")
    if await runner.run(runner.node.accept_terms):
        await _until_answered(runner)
    runner.backlog.open()


async def _until_answered(runner: Runner) -> None:
    await runner.until(lambda: runner.snapshot.applying or runner.snapshot.me or runner.snapshot.ended)


class Peer(Afterwards):
    """Made by `host`, `join` or `resume`. A method that is turned down raises `Refusal`, and nothing is signed."""

    def __init__(
        self, runner: Runner, transcript: Path, saved_as: str, invite: Invite | None, nearby: Invite | None
    ) -> None:
        super().__init__(runner)
        self._sitting, self._transcript = runner.node.sitting, transcript
        self.saved_as = saved_as
        """The ID by which `resume` and `Home.discard` know this table."""
        self.invite = str(invite) if invite else None
        """What others paste to join or watch through this peer, if it listens."""
        self.local_invite = str(nearby) if nearby else None
        """The same, for a peer on this machine."""
        self.addresses = invite.addresses if invite else ()
        """Where `invite` leads."""
        self.local_addresses = nearby.addresses if nearby else ()
        self.link: str | None = None
        """The invite as a link for a browser, if there is a page to lead to."""
        self.earlier = tuple(runner.node.earlier)
        """After `resume`, the last events of the earlier runs. `events` does not repeat them."""

    @property
    def snapshot(self) -> Snapshot:
        """How this peer stands now, apart from the `view` of the game."""
        return self._runner.snapshot

    @property
    def digest(self) -> str:
        """Of the history so far; at the end, the one that every player signed."""
        return self.outcome.digest if self.outcome else self.snapshot.digest

    @property
    def terms(self) -> Terms:
        assert self.snapshot.terms
        return self.snapshot.terms

    @property
    def game(self) -> Game:
        game = self._sitting.seat.state.game
        assert game  # A node that lacks the game never has a table.
        return game

    @property
    def view(self) -> View:
        return self._runner.view

    @property
    def transcript(self) -> Path:
        return self._transcript

    @property
    def seconds_left(self) -> float | None:
        """Until the players in `view.waiting_for` time out, or None while no timeout runs."""
        return self._seconds_until(self.snapshot.timeout_due)

    @property
    def seconds_to_decide(self) -> float | None:
        """Until their own peers make the default move for them, which is a little sooner."""
        return self._seconds_until(self.snapshot.move_due)

    @property
    def is_linked(self) -> bool:
        """Whether we hear from any other peer. A link that has been silent for a few seconds does not count."""
        return self.snapshot.link_count > self._runner.silent_links

    @property
    def outcome(self) -> Outcome | None:
        return self._runner.backlog.outcome

    async def events(self) -> AsyncIterator[Event]:
        """Everything that happens, from the start, ending with the `Outcome`. Any number of tasks may each ask.

        One that first asks over 4,096 events after the peer opened gets a `Notice` in place of those that are gone.
        """
        backlog = self._runner.backlog
        with backlog.bookmark() as bookmark:
            while bookmark.read < backlog.told or not self.outcome:
                await self._runner.until(lambda: bookmark.read < backlog.told)
                yield backlog.next(bookmark)

    async def views(self) -> AsyncIterator[View]:
        """The view now, and again whenever it has changed, until the table ends. A slow reader skips to the latest."""
        while True:
            version, over = self._runner.version, self.outcome
            yield self.view
            if over:
                return
            await self._runner.until(lambda: self._runner.version != version)  # noqa: B023

    async def wait(self) -> Outcome:
        await self._runner.until(lambda: self.outcome)
        assert self.outcome
        return self.outcome

    async def play(self, move: Move | str, prompt_id: int | None = None) -> None:
        """Make a move, and wait until the table has taken it. With `prompt_id`, only as the answer to that prompt."""
        await self._wish(lambda chair: chair.play(Move(move) if isinstance(move, str) else move, prompt_id))

    async def run_bot(self, follows: "Peer | None" = None) -> Outcome:
        """Let the game's bot play this seat to the end. It agrees to every request but a stranger's for a seat.

        A bot that a person runs `follows` that person's peer: it plays on without an absentee, and seats a stranger,
        when the person does. Any other leaves a stranger to the others.
        """

        def is_called() -> bool:
            now = self.snapshot
            return bool(self.outcome or now.prompt or now.must_confirm_return or (follows and now.away))

        random, refused = SystemRandom(), 0
        while True:
            await self._runner.until(is_called)
            if self.outcome:
                return self.outcome
            if follows and self.snapshot.away:
                await self._follow(follows.snapshot)
            if self.snapshot.must_confirm_return:
                with suppress(Refusal):
                    await self.come_back()
            view = self.view
            if not (prompt := view.prompt):
                await self._runner.sleep(0)
                continue
            move = await self._agree(prompt, follows) if prompt.consent else ask_bot(self.game, view, prompt, random)
            if move is None or refused > _BOT_TRIES:
                refused = 0
                await self._runner.until(lambda: self.view is not view, _BOT_IDLE_SECONDS)  # noqa: B023
                continue
            refused += 1
            with suppress(Refusal):
                await self.play(move, prompt.id if prompt.awaited else None)
                refused = 0
                await self._runner.run(lambda: self._sitting.seat.require_chair().send_secret_choice())

    async def _agree(self, request: Prompt, follows: "Peer | None") -> Move:
        if not any(action.verb == "abstain" for action in request.actions):
            return Move("agree")
        if person := follows and follows.snapshot.me:
            await self._runner.run(lambda: acts.follow(self._sitting, person))
        return Move("abstain")

    async def _follow(self, person: Snapshot) -> None:
        own = self.snapshot
        has_word = person.playing_on and {each.player for each in own.away} <= {each.player for each in person.away}
        with suppress(Refusal):
            if own.must_decide and has_word and not person.must_decide:
                await self.play_on()
            elif own.playing_on and person.must_decide and not person.playing_on:
                await self.wait_longer()
        await self._runner.sleep(_BOT_IDLE_SECONDS)

    async def say(self, text: str, to: Player | None = None, reason: lang.Reason | None = None) -> None:
        """Chat. With `to`, it is encrypted for that player alone, and stays out of the transcript."""
        await self._runner.run(lambda: acts.chat(self._sitting, text, to, reason))

    async def send(self, message: lang.Private) -> None:
        """Send `RequestStatus`, `RequestKey` or `RequestJoin`. The answers arrive as events."""
        await self._runner.run(lambda: self._sitting.say(message))

    async def leave(self) -> None:
        """Leave when this deal ends. Until then the peer stays, to move and to give its keys."""
        await self._runner.run(lambda: acts.leave(self._sitting))

    async def sit_out(self) -> None:
        """Keep the seat and its standing, but be dealt in no more once this deal has ended."""
        await self._runner.run(lambda: acts.sit_out(self._sitting))

    async def come_back(self) -> None:
        """Be dealt in again, on the terms and with the players that the table has now."""
        await self._runner.run(lambda: acts.come_back(self._sitting))

    async def vote_away(self, player: Player) -> None:
        """Consent to this player losing its seat. If a majority does, that happens between deals."""
        await self._runner.run(lambda: acts.vote_away(self._sitting, player))

    async def play_on(self) -> None:
        """Give this player's word to go on without those in `snapshot.away`. It takes a majority's."""
        await self._runner.run(lambda: acts.play_on(self._sitting))

    async def wait_longer(self) -> None:
        """Support nobody's absence for one more timeout, and take back a `play_on`."""
        await self._runner.run(lambda: acts.wait_longer(self._sitting))

    async def admit(self, fingerprint: str) -> None:
        """Until this peer stops, say yes when this key asks for a seat, even if it is not in the list `admit`."""
        (mark,) = read_guest_list([fingerprint])
        await self._runner.run(lambda: self._sitting.applications.guests.add(mark))

    async def begin(self) -> None:
        """Start the game with whoever has come. Later friends may take the other seats."""
        await self._wish(lambda _: acts.begin(self._sitting))

    async def set_properties(self, properties: Mapping[str, str]) -> None:
        """Set some of this player's own properties, which the rules see from the next deal on."""
        await self._wish(lambda chair: chair.set_properties(properties))

    def notify(self, text: str) -> None:
        """Put a warning of the program's own among this peer's events."""
        self._runner.tell(Notice(text, "warning"))

    async def propose(self, command: lang.Command) -> None:
        """Give a command of the message language, and wait until it has been carried out."""
        await self._wish(lambda chair: chair.propose(command))

    async def pause(self) -> None:
        """Ask to stop for now. If all agree, every peer ends as `paused`, and no timeout runs until all `resume`."""
        await self.propose(PAUSE)

    async def add_rule(
        self, name: str, text: str, forbids: Callable[[Player, lang.Command], bool], replaces: int = 0
    ) -> None:
        """At a manual table, commit to a hidden rule, perhaps in place of our rule number `replaces`.

        This seat then cites it against every command that it `forbids`, and reveals `text` when that deal ends.
        """
        await self._wish(lambda chair: chair.add_rule(name, text, forbids, replaces))

    async def sit(self, name: str) -> None:
        """As a spectator, ask for a seat. It is taken between deals. Being turned away ends this peer."""
        await self._runner.run(lambda: self._sitting.applications.apply(name))
        await _until_answered(self._runner)

    def _seconds_until(self, due: float | None) -> float | None:
        return None if due is None else max(0.0, due - self._runner.now())

    async def _wish(self, make: Callable[[Chair], Wish]) -> None:
        wish = await self._runner.run(lambda: make(self._sitting.seat.require_chair()))
        await self._runner.until(lambda: wish.done)
        if wish.refusal:
            raise wish.refusal
