"""The parts of a node that exist once it holds a table's first line, and which of them hears of what.

Each output of the seat is first `apply`ed, which rebuilds what a peer knows, also from an old journal. If it is
happening now, the parts then `react`.
"""

from collections.abc import Callable
from typing import Final

from mentalcards import language as lang
from mentalcards.errors import Refusal
from mentalcards.node.absence.attendance import Attendance
from mentalcards.node.absence.clock import Clock
from mentalcards.node.absence.dismissal import Dismissal
from mentalcards.node.absence.giving_up import GivingUp
from mentalcards.node.absence.returns import Returns
from mentalcards.node.absence.rollcall import RollCall
from mentalcards.node.gossip.allowance import BURST, Allowance
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.node.joining.applications import Applications
from mentalcards.node.joining.borrowing import Borrowing
from mentalcards.node.journal.staleness import Staleness
from mentalcards.node.owner import Owner
from mentalcards.node.parting import Parting
from mentalcards.node.snapshot import Snapshot
from mentalcards.referee import events
from mentalcards.referee.lines.line import ASIDE_ROUND, COMMAND_PHASE, REGROUP_ROUND, Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.outputs import Accepted, Aside, Resent
from mentalcards.referee.referee import Referee
from mentalcards.referee.regrouping.certificates import is_charge
from mentalcards.referee.seating.bookkeeping import tally_of
from mentalcards.referee.seating.tally import Tally
from mentalcards.rules import Player
from mentalcards.seat import Chair, Conduct, Seat, SeatOutput, Signer

_STALLED_SHUFFLE_SECONDS: Final = 0.5


class Sitting:
    def __init__(
        self,
        referee: Referee,
        signer: Signer,
        owner: Owner,
        neighbours: Neighbours,
        borrowing: Borrowing,
        tell: Callable[[events.Event], object],
        now: float,
        resumed: bool,
    ) -> None:
        conduct = Conduct(
            self._consent,
            owner.rules,
            sponsor=lambda: self.returns.proposal() or self.applications.proposal(),
            may_sign=lambda: (
                self.staleness.ruled_out and not self.waits_for_check and not self.roll_call.lets_a_move_come
            ),
            holds_back=lambda: self.dismissal.target is not None or self.returns.is_in_unasked,
            seconds_played=lambda: round(self.clock.played),
        )
        self.seat: Seat = Seat(referee, signer, conduct)
        self.clock: Clock = Clock(referee, now)
        self.staleness: Staleness = Staleness(self.seat, resumed)
        self.attendance = Attendance(self.seat, self.clock)
        self.roll_call: RollCall = RollCall(self.seat, self.clock, self.attendance, neighbours, owner)
        self.dismissal: Dismissal = Dismissal(self.seat, self.clock)
        self.giving_up = GivingUp(self.seat, self.clock, owner.wait)
        self.returns: Returns = Returns(self.seat, self.clock, tell, asks=owner.absence == "ask")
        self.applications: Applications = Applications(self.seat, self.clock, owner, neighbours, self.say)
        self.parting = Parting(self.seat, self.clock, neighbours, tell)
        self._owner, self._neighbours, self._allowance = owner, neighbours, Allowance()
        self._table, self._borrowing, self._tell = referee.state.table, borrowing, tell
        self._tallied: tuple[object, Tally] = None, Tally()

    @property
    def has_stalled_shuffle(self) -> bool:
        """Whether its proofs should be checked now, and not with the rest: a false one must stop the table soon."""
        return self.seat.referee.has_unchecked_proofs and self.clock.held_up > _STALLED_SHUFFLE_SECONDS

    @property
    def waits_for_check(self) -> bool:
        """Whether borrowed deals must be checked before we sign a line, or say how the table ended."""
        if not self._borrowing.is_unchecked:
            return False
        if outcome := self.seat.referee.outcome:
            return outcome.status not in ("left", "paused")
        return self.seat.me is not None and not self.seat.seating.members[self.seat.me].saw_state

    @property
    def _tally(self) -> Tally:
        """It is asked for at every line, and changes only as a phase ends."""
        state, outcome = self.seat.state, self.seat.referee.outcome
        if self._tallied[0] != (state.history, outcome):
            self._tallied = (state.history, outcome), tally_of(state, outcome)
        return self._tallied[1]

    def describe(self, snapshot: Callable[..., Snapshot]) -> Snapshot:
        """`snapshot` is given all that concerns the table."""
        seat, state, linked = self.seat, self.seat.state, self._neighbours.keys
        keys = {each: member.key.encoded for each, member in state.seating.members.items()}
        move_due, timeout_due = self.clock.deadlines()
        away, unreachable = self.roll_call.away, self.attendance.unreachable
        return snapshot(
            versions=(state.version,),
            terms=state.terms,
            tally=self._tally,
            digest=state.history.hex().upper(),
            me=None if seat.me is None else state.player(seat.me),
            prompt=seat.chair.prompt() if seat.chair else None,
            applying=self.applications.is_applying,
            applicants=self.applications.applicants,
            sitting_out=bool(seat.chair and seat.chair.sitting_out),
            must_confirm_return=self.returns.needs_consent,
            open_loss=self.returns.open_loss,
            away=away,
            must_decide=bool(away) and not unreachable and self.roll_call.must_decide,
            playing_on=bool(away) and self.roll_call.playing_on,
            stalled=bool(unreachable) or state.is_short_handed,
            unreachable=tuple(map(state.player, sorted(unreachable))),
            forwarding_only=self.parting.forwarding_only,
            ended=seat.referee.outcome is not None,
            move_due=move_due,
            timeout_due=timeout_due,
            links=tuple(state.player(each) for each in state.seating.seated if keys[each] in linked),
            seated_keys=frozenset(keys[each] for each in state.seating.seated),
            to_dial=self._neighbours.to_dial(seat.me, seat.chair is not None, keys),
        )

    def is_early_answer(self, line: Line) -> bool:
        """Another player's answer in a phase whose other answers are all coming straight to us.

        Nobody can act on it until that phase is complete, so it may as well be passed on together with the rest.
        """
        seat, phase = self.seat, self.seat.referee.phase
        if seat.referee.outcome or line.seat == seat.me or line.at.phase == COMMAND_PHASE or line.position != phase.at:
            return False
        return {seat.seating.key_of(each) for each in phase.awaited} <= self._neighbours.keys

    def say(self, message: lang.Message) -> None:
        """For the player's own asides. It may use half of what the others allow, so that none is dropped."""
        me = self.seat.require_chair().me
        if self._allowance.left(me, lang.spell(message), self.clock.now, self.seat.step) < BURST / 2:
            raise Refusal("too_fast", "too many messages at once; wait a moment")
        self.seat.say_aside(message)

    def tick(self) -> None:
        seat, clock, linked = self.seat, self.clock, bool(self._neighbours.feeds)
        passed = clock.tick(seat.me)
        self.staleness.check(clock.now, clock.grace, self._neighbours.address is not None)
        if self.has_stalled_shuffle:
            seat.referee.check_proofs()
        self.parting.tick()
        # By our own clock alone. If a roll call could hurry us, any rival could fold our hand.
        if seat.chair and clock.spent(seat.chair.me) >= clock.time_to_decide:
            seat.play_default()
        if linked:
            self.attendance.tick()
        self.roll_call.tick(self.staleness.ruled_out)
        self.dismissal.tick(passed)
        if seat.chair and self.staleness.ruled_out and seat.me in seat.seating.out:
            self._while_out(seat.chair)
        self.applications.tick()
        self.giving_up.tick(passed, linked, self.attendance.unreachable)

    def receive(self, line: Line) -> Reception | None:
        """None for an aside beyond its sender's allowance."""
        now, step = self.clock.now, self.seat.step
        if _is_metered(line) and self._allowance.left(line.seat, line.text, now, step) < 1:
            return None
        reception = self.seat.receive(line)
        if reception is Reception.UNREADABLE:
            self._allowance.spend(line, now, step)
        # A regrouping can take back a Join, and an honest link still passes on what that joiner signed for its seat.
        state = self.seat.state
        may_be_stale = state.attempt and (line.table != state.table or line.at.round == REGROUP_ROUND)
        return Reception.IGNORED if reception is Reception.FORGED and may_be_stale else reception

    def connect(self, feed: Feed) -> None:
        state = self.seat.state
        if state.seating.player_with(feed.key):
            self.giving_up.expect_answers()
        if (chair := self.seat.chair) and state.series.begun:
            self.seat.say_aside(*chair.digests())
            self._say_address()
        if feed.key in self._neighbours.met and self._neighbours.count(feed.key) == 1:
            self._tell_about(feed, "is connected again")

    def meet(self, feed: Feed) -> None:
        """Whenever it has spoken, since that may be how we learn that it is a player."""
        if feed.key not in self._neighbours.met and feed.key in self.seat.seating.seated_by_key:
            self._neighbours.met.add(feed.key)

    def disconnect(self, feed: Feed) -> None:
        if feed.key not in self._neighbours.said_bye and not self._neighbours.count(feed.key):
            self._tell_about(feed, "is disconnected")
        self.applications.disconnect(feed)

    def synced(self, feed: Feed) -> None:
        """A neighbour has sent all that it holds."""
        self.staleness.was_told_all(feed.key, self.clock.now)
        self.staleness.check(self.clock.now, self.clock.grace, self._neighbours.address is not None)
        if feed is self._neighbours.feeds[0]:
            self.applications.send_application()

    def apply(self, output: SeatOutput) -> None:
        seat = self.seat
        if isinstance(output, events.Seated | events.CameBack | events.Regrouped):
            self.applications.guests.note(output)
        match output:
            case Accepted(line):
                self.staleness.note(line)
            case Aside(line, lang.Dismiss(target)):
                self.dismissal.hear(line.seat, target)
            case Aside(line, lang.Back(quit=True) as back):
                self.returns.hear(line.seat, back)
            case Aside(line, lang.Away(cancel=True)) if line.seat == seat.me:
                self.returns.consent(line.seat)
            case Aside(line, lang.Quit()):
                self.giving_up.quitters.add(line.seat)
            case Aside(line, lang.Address() as address):
                self._neighbours.addresses[line.seat] = address
            case events.Regrouped(absent) if output.voted_away or not absent:
                self.dismissal.forget()
            case events.Left(player) if player.seat == seat.me and not seat.referee.outcome:
                self.parting.go(asked=seat.me in self.giving_up.quitters)

    def react(self, output: SeatOutput) -> None:
        seat, state = self.seat, self.seat.state
        if self._table != state.table:
            self._table = state.table
            self.applications.start_afresh()
        match output:
            case Accepted(line):
                self._note_line(line)
            case Resent(line):
                for feed in self._neighbours.feeds:
                    feed.frames.append(str(line))
            case Aside(line, lang.Back(quit=False) as back):
                self.returns.hear(line.seat, back)
            case Aside(line, lang.Verify()):
                self.clock.welcome_back(line.seat)
                if line.at.step >= seat.step and line.after != state.history:
                    self._neighbours.compare_lines()
            case events.Seated(player) if seat.chair and player.seat == seat.me:
                self._say_address()
            case events.Seated(player):
                self.applications.note_seated(player)
            case events.Declined(_, _, command):
                self.applications.door.declined(command)
            case events.SatOut(player, "retired") if seat.chair and player.seat == seat.me:
                self._while_out(seat.chair)  # At once, since the next deal may be moments away.
            case events.Committed():
                self.giving_up.as_after_a_pause = False
                self.parting.note_commit(self.staleness.was_told)

    def _note_line(self, line: Line) -> None:
        self.attendance.hear(line)
        if _is_metered(line):
            self._allowance.spend(line, self.clock.now, self.seat.step)
        elif line.at.round == REGROUP_ROUND and not self.seat.referee.frozen:
            self._neighbours.compare_lines()  # Its certificate may have come too early for us.
        elif line.at.round != ASIDE_ROUND:
            self.clock.held_up = 0

    def _consent(self, player: Player, command: lang.Command) -> bool | lang.Reason | None:
        if isinstance(command, lang.EndGame) and self.giving_up.would_end_the_game:
            return True
        if isinstance(command, lang.Join):
            return self.applications.guests.verdict(player, command)
        return self._owner.consent(player, command)

    def _while_out(self, chair: Chair) -> None:
        if chair.leaving and chair.me not in self.seat.seating.electorate and not self.parting.forwarding_only:
            self.seat.say_aside(chair.back(quit=True))
            self.parting.go(asked=True)
        elif self._neighbours.share_received(self.seat.step) is None:  # Or the table would deal us in, and wait.
            self.returns.tick(chair)

    def _tell_about(self, feed: Feed, news: str) -> None:
        if not self.seat.referee.outcome and (player := self.seat.seating.player_with(feed.key)):
            self._tell(events.Notice(f"{player} {news}"))

    def _say_address(self) -> None:
        if self._neighbours.address:
            self.seat.say_aside(self._neighbours.address)


def _is_metered(line: Line) -> bool:
    """Not the roll call: a flood could then hide a certificate from one peer and show it to another."""
    return line.at.round == ASIDE_ROUND and not is_charge(line)
