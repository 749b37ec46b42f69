"""One peer, from its start to its end. Whatever drives it calls `speak` until that is false, and then `flush`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from mentalcards import language as lang
from mentalcards.crypto.signatures import SigningKey, VerifyingKey
from mentalcards.errors import FormatError, GameError, MentalCardsError, NetworkError, StorageError
from mentalcards.games import find_game
from mentalcards.node.archive import Archive
from mentalcards.node.effort import Effort, effort_of
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.frames import Frame, error_frame, read_error
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.node.gossip.syncing import Syncing
from mentalcards.node.joining.borrowing import Loan
from mentalcards.node.journal.log import Log, TranscriptSink
from mentalcards.node.owner import Owner
from mentalcards.node.sequel import Finishers, Sequel
from mentalcards.node.sitting import Sitting
from mentalcards.node.snapshot import Snapshot
from mentalcards.referee import events
from mentalcards.referee.lines.line import Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.outputs import Accepted, Aside, BetweenDeals, Recorded, Resent, Rewound
from mentalcards.referee.referee import Referee
from mentalcards.referee.seating.founding import Founding, found
from mentalcards.referee.seating.terms import Terms
from mentalcards.seat import SeatOutput, Signer, Vault, first_line

_HISTORY_SECONDS: Final = 30.0
_STALLED_SECONDS: Final = 2.0
_REASON_CHARACTERS: Final = 600
_OUTDATED: Final = (
    "this journal is older than what this seat has signed, so playing from it could mean signing twice. "
    "It is kept, and nothing was signed: resume from the latest copy, or join again under the same name once "
    "the others have gone on"
)


class Node:
    def __init__(self, log: Log, transcript: TranscriptSink, owner: Owner, now: float) -> None:
        """`log` holds the `Notes` of a new peer, or all that an earlier run left."""
        self._owner, self._now, self._resumed = owner, now, len(log) > 0
        self._events: list[events.Event] = []
        self._archive = Archive(log, transcript, owner.games, self._events.append)
        self._neighbours = Neighbours(self._resumed, self._events.append)
        self._syncing = Syncing(self._neighbours, self._archive.outbox, now)
        self.signer = Signer(Vault(log.secrets, owner.entropy), owner.clock)
        self.sequel = Sequel(self.key)
        self.keeps_journal = self._resumed or bool(self._archive.notes.game)
        """Whether the journal would be of any use to `resume`, were the peer to stop now."""
        self._sitting: Sitting | None = None
        self._failure: MentalCardsError | None = None
        self._last_line = now
        self._closed = False

    @property
    def key(self) -> SigningKey:
        """Ours for this table. Links are greeted with it."""
        return self.signer.vault.key

    @property
    def earlier(self) -> Sequence[events.Event]:
        """The last of what happened before this run, as `replay` found it."""
        return self._archive.replay.earlier

    @property
    def has_table(self) -> bool:
        return self._sitting is not None

    @property
    def sitting(self) -> Sitting:
        """For the player's acts, once the node `has_table`."""
        assert self._sitting
        return self._sitting

    @property
    def catching_up(self) -> float | None:
        """The share that is done of the journal, or else of a long history that is on its way."""
        checking = self._archive.borrowing.share_checked if self._sitting and self._sitting.waits_for_check else None
        return self._archive.replay.share_done or checking or self._neighbours.share_received(self._step)

    @property
    def company(self) -> Finishers | None:
        """None until the table is complete."""
        outcome = self._sitting and self._sitting.seat.referee.outcome
        if not outcome or outcome.status != "complete":
            return None
        seating = self.sitting.seat.seating
        return Finishers(seating.key_of(0), frozenset(seating.seated_by_key))

    def set_time(self, now: float) -> None:
        if now - self._now > _HISTORY_SECONDS / 2:
            self._last_line = now  # We slept, and could not have heard one.
        self._now = now
        if self._sitting:
            self._sitting.clock.now = now

    def replay(self) -> bool:
        """Take the next line of an old log through the referee. Nothing is signed until all have passed."""
        if (line := self._archive.replay.next_line(self._sitting)) is None:
            return False
        # Borrowed deals may have led us to a seat that the real ones do not give. A second could sign its places again.
        is_lost = self._take_line(line) is not Reception.ACCEPTED and self._sitting and self._sitting.seat.me is None
        if is_lost and line.is_signed_by(VerifyingKey(self.key.public)):
            self._archive.notes.mark_outdated()
        self._archive.outbox.count(self._step)
        if self._sitting:
            for output in self._sitting.seat.take_outputs():
                self._apply(output)
            self._sitting.staleness.note(line)
        self._archive.replay.earlier += self._events
        self._events.clear()
        self._archive.scribe.flush()
        return True

    def start(self, address: lang.Address | None, terms: Terms | None = None) -> None:
        """After `replay`. With `terms`, create a table. `address` is where we listen, if we do."""
        self._neighbours.address, setup = address, self._archive.notes.setup
        assert setup
        self._syncing.would_borrow = bool(setup.name and setup.dials) and not self._resumed
        if self._archive.notes.outdated:
            raise StorageError(_OUTDATED)
        if terms and setup.name:
            self._take_line(first_line(self.signer, self._owner.identity, terms, setup.name))
        elif not self._sitting and not setup.dials:
            self.keeps_journal = False
            raise StorageError("that peer was stopped before it made a table; start it afresh")
        elif self._sitting and (chair := self._sitting.seat.chair):
            chair.go_on()
            self._sitting.giving_up.as_after_a_pause = self._archive.notes.abandoned

    def accept_terms(self) -> bool:
        """Once the snapshot says that we have `arrived`. A player who lacks a seat now asks for one, and gets True."""
        name = self._archive.notes.setup and self._archive.notes.setup.name
        self._archive.notes.name_game(self.sitting.seat.terms.game)
        self.keeps_journal, self._syncing.would_borrow = name is not None, False
        if not name or self.sitting.seat.me is not None:
            return False
        self.sitting.applications.apply(name)
        return True

    def connect(self, feed: Feed) -> None:
        self._syncing.ask(feed, self._sitting, self._step)
        self._neighbours.add(feed)
        if self._sitting:
            self._sitting.connect(feed)

    def disconnect(self, feed: Feed) -> None:
        self._syncing.forget(feed)
        self._archive.borrowing.arriving.pop(feed, None)
        self._neighbours.feeds.remove(feed)
        if self._sitting:
            self._sitting.disconnect(feed)

    def receive(self, feed: Feed, text: str) -> None:
        if feed.closing:
            return
        try:
            if text.startswith("{"):
                self._receive_frame(feed, Frame(text))
            elif feed in self._archive.borrowing.arriving:
                self._receive_lent(feed, Line.parse(text))
            else:
                self._receive_line(feed, Line.parse(text), text)
        except FormatError as error:
            self._neighbours.drop(feed, "invalid_parameters", str(error))
        self._take_outputs()
        if self._sitting:
            self._sitting.meet(feed)

    def speak(self) -> bool:
        """Sign one line that is owed, or use idle time. False if there was nothing to do."""
        if not self._sitting:
            return False
        seat = self._sitting.seat
        spoke = seat.speak()
        if not spoke and seat.chair and seat.chair.can_prepare:
            seat.chair.prepare()
            spoke = True
        self._take_outputs()
        return spoke

    def effort_to_speak(self) -> Effort:
        return effort_of(self._sitting.seat) if self._sitting else "little"

    @property
    def tick_is_slow(self) -> bool:
        return bool(self._sitting and self._sitting.has_stalled_shuffle)

    def tick(self) -> None:
        """About four times a second."""
        self._syncing.tick(self._sitting, self._step, self._now)
        self._archive.outbox.release()
        if not self._arrived and self._now - self._last_line > _HISTORY_SECONDS:
            self._failure = self._failure or NetworkError("the table's history did not arrive")
        if self._sitting and (failure := self._archive.borrowing.check(self._sitting.waits_for_check, self._arrived)):
            self._sitting.seat.referee.outcome = failure
        if self._sitting and not self._sitting.seat.referee.outcome:
            self._sitting.tick()
            self._take_outputs()

    def flush(self, closing: bool = False) -> list[events.Event]:
        """Make everything so far safe to send. Returns what has happened. The last event of all is the `Outcome`."""
        self._take_outputs()
        outcome = self._sitting and self._sitting.seat.referee.outcome
        for feed in self._neighbours.feeds if outcome else ():
            feed.spare_nothing()  # Its signer's own link may have carried another line, or none.
        if self.sequel.table and (company := self.company):
            self.sequel.pass_on(self._neighbours.feeds, company.players)
        self._archive.flush()
        if (sitting := self._sitting) and not outcome:
            # Before we have heard from the table, the file may hold more than our journal does.
            if sitting.staleness.ruled_out and (closing or sitting.clock.held_up > _STALLED_SECONDS):
                self._archive.scribe.end_with(sitting.seat.referee.unwritten)
        elif sitting and outcome and not (self._closed or closing or sitting.waits_for_check):
            has_news = any(map(self.has_news, self._neighbours.feeds))
            if not sitting.parting.linger(outcome, has_news):
                self._close(sitting, outcome)
        told = self._events[:]
        self._events.clear()
        return told

    @property
    def can_wait(self) -> bool:
        """After `flush`: whether only early answers came. Links and interfaces can hear of those with the rest."""
        return self._archive.outbox.was_quiet

    def has_news(self, feed: Feed) -> bool:
        return self._archive.outbox.has_news(feed)

    def outgoing(self, feed: Feed) -> list[str]:
        return self._archive.outbox.take(feed)

    def snapshot(self) -> Snapshot:
        describe = partial(
            Snapshot,
            failure=self._failure,
            link_count=len(self._neighbours.feeds),
            lines=len(self._archive.outbox),
            arrived=self._arrived,
            catching_up=self.catching_up,
            next_table=self.sequel.table if self._closed else None,
        )
        return self._sitting.describe(describe) if self._sitting else describe()

    @property
    def _step(self) -> int:
        return self._sitting.seat.step if self._sitting else 0

    @property
    def _arrived(self) -> bool:
        return bool(self._sitting and (self._sitting.staleness.was_told or self._sitting.seat.me is not None))

    def _close(self, sitting: Sitting, outcome: events.Outcome) -> None:
        self._closed = True
        sitting.seat.referee.close()
        self.keeps_journal &= sitting.seat.me is not None and outcome.status in ("abandoned", "paused")
        if self.keeps_journal:
            self._archive.notes.mark_abandoned(outcome.status == "abandoned")
        self._events.append(outcome)

    def _receive_line(self, feed: Feed, line: Line, text: str) -> None:
        if line.version != feed.version:
            raise FormatError(f"this link speaks version {feed.version} of the protocol, not {line.version}")
        if sitting := self._sitting:
            self._archive.replay.recall(sitting, line)
            if sitting.staleness.proves_journal_old(line):
                return self._stop_as_outdated(sitting)
        reception = self._take_line(line)
        if reception is Reception.FORGED:
            raise FormatError("a line's signature is bad")
        if reception is Reception.UNPLACED:
            self._syncing.note_unplaced(feed, text)
        elif reception:
            feed.heard(text)
        return None

    def _receive_lent(self, feed: Feed, line: Line) -> None:
        sitting, self._last_line = self.sitting, self._now
        if not (loan := self._archive.borrowing.add(feed, line)):
            return
        if self._syncing.would_borrow and sitting.seat.me is None and loan.follows(sitting.seat.referee):
            self._archive.borrow(loan, sitting)
        else:
            for each in loan.lines:
                self._receive_line(feed, each, str(each))
                self._take_outputs()

    def _stop_as_outdated(self, sitting: Sitting) -> None:
        self._archive.notes.mark_outdated()
        sitting.seat.referee.stop("abandoned", _OUTDATED)
        sitting.seat.referee.close()

    def _take_line(self, line: Line) -> Reception | None:
        if self._sitting:
            return self._sitting.receive(line)
        founding = found(line, lambda name, version: find_game(name, self._owner.games, version))
        if isinstance(founding, events.Outcome):
            self._failure = NetworkError(f"this table cannot be trusted: {founding.reason}")
        if not isinstance(founding, Founding):
            return founding if isinstance(founding, Reception) else None
        if not founding.state.game:
            raise founding.game_error or GameError("the table's game is missing")
        founding.state.game.prepare()
        parts = self.signer, self._owner, self._neighbours, self._archive.borrowing, self._events.append
        self._sitting = Sitting(Referee(founding), *parts, self._now, self._resumed)
        return Reception.ACCEPTED

    def _receive_frame(self, feed: Feed, frame: Frame) -> None:
        sitting = self._sitting
        match frame.kind:
            case "sync" | "history" | "synced" | "links" | "spared":
                self._syncing.receive(feed, frame, sitting)
            case "join" | "queued" | "refused" | "lobby" | "chat" if sitting:
                sitting.applications.receive(feed, frame)
            case "join":
                self._neighbours.drop(feed, "confused_state", "the peer that invited you has no seat")
            case "recap" if sitting:
                self._archive.borrowing.arriving[feed] = Loan.read(frame)
            case "next" if sitting:
                self.sequel.hear(frame, sitting.seat.seating.key_of(0))
            case "bye":
                self._neighbours.said_bye.add(feed.key)
            case "accused" if sitting:
                sitting.parting.hear_accusation(feed, frame.get("text", str)[:_REASON_CHARACTERS])
            case "error":
                self._hear_error(feed, read_error(frame))
            case "accused" | "next" | "queued" | "refused" | "lobby" | "chat":
                pass
            case _:
                feed.frames.append(error_frame("unknown_command", "warning", f"unknown frame {frame.kind[:40]!r}"))

    def _hear_error(self, feed: Feed, notice: events.Notice) -> None:
        if notice.severity == "fatal" and not (self._sitting and self._sitting.seat.me is not None):
            self._failure, self.keeps_journal = NetworkError(f"the table turned us away: {notice.text}"), False
        else:
            self._neighbours.tell_of(feed, replace(notice, text=f"a peer reports: {notice.text}"))

    def _take_outputs(self) -> None:
        outputs = self._sitting.seat.take_outputs() if self._sitting else []
        for name, secret in self.signer.vault.take_unsaved().items():
            self._archive.outbox.remember(name, secret)
        for output in outputs:
            self._apply(output)
            if isinstance(output, Accepted):
                self._last_line = self._now
            self._archive.react(output, self.sitting)
            self.sitting.react(output)

    def _apply(self, output: SeatOutput) -> None:
        """All that a resumed peer does again with the lines of its journal. What `react`s is done only once."""
        self._archive.apply(output, self.sitting.seat)
        if not isinstance(output, Accepted | Recorded | Rewound | BetweenDeals | Resent | Aside):
            self._events.append(output)
        self.sitting.apply(output)
