"""The sponsor's side of joining: who has asked us for a seat, and when to propose them.

An applicant asks again every few seconds, and is forgotten when it stops. If we have no vote, or our player leaves it
to the others, we pass each request on to the voters among our neighbours, and one of them sponsors it.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from mentalcards import language as lang
from mentalcards.crypto.signatures import fingerprint
from mentalcards.errors import FormatError, Refusal, Violation
from mentalcards.node.absence.clock import Clock
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.gossip.frames import write_frame
from mentalcards.node.gossip.neighbours import Neighbours
from mentalcards.node.joining.guests import Guests
from mentalcards.referee.legality import rehearse
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.seating import roster
from mentalcards.referee.state import State
from mentalcards.seat import Seat
from mentalcards.seat.admissions import ABSTAIN

REPEAT_SECONDS: Final = 2.0
_FORGET_SECONDS: Final = 4 * REPEAT_SECONDS
_APPLICATION_BYTES: Final = 64 * 1024  # So that a whole table's applications fit in the one line that we sign.
_ONLY_TOO_EARLY: Final = ("deal_underway", "not_now", "not_called_for", "too_many_requests", "after_the_deal")


@dataclass(eq=False)
class Applicant:
    join: lang.Join
    feed: Feed
    """Its own link, or that of the player who passes its requests on."""
    heard_at: float
    abstainers: set[bytes] = field(default_factory=set)
    """The keys of the voters who leave it to the others, ours among them."""

    @property
    def key(self) -> bytes:
        return self.join.credentials.key

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.join.credentials.identity)

    @property
    def is_direct(self) -> bool:
        return self.feed.key == self.key


class Door:
    def __init__(self, seat: Seat, clock: Clock, neighbours: Neighbours, guests: Guests) -> None:
        self._seat, self._clock, self._neighbours, self._guests = seat, clock, neighbours, guests
        self._waiting: dict[bytes, Applicant] = {}

    @property
    def waiting(self) -> list[Applicant]:
        """Those who still answer, and have no seat yet."""
        if self._waiting:
            seated = {member.key.encoded for member in self._state.seating.members.values()}
            since = self._clock.now - _FORGET_SECONDS
            self._waiting = {k: each for k, each in self._waiting.items() if k not in seated and each.heard_at > since}
        return list(self._waiting.values())

    def knock(self, feed: Feed, join: lang.Join) -> Applicant | None:
        """Returns the applicant if it is new here, and may wait."""
        key = join.credentials.key
        if self._state.seating.player_with(key):
            return None
        old = next((each for each in self.waiting if each.key == key), None)
        if old and old.join == join:
            old.feed, old.heard_at = old.feed if old.is_direct and feed.key != key else feed, self._clock.now
            if feed.key == key:
                self._pass_on(old)
            return None
        if old and feed.key != key:  # No player may replace what an applicant has said itself.
            return None
        self._waiting.pop(key, None)
        applicant = Applicant(join, feed, self._clock.now)
        if why := self._fault(applicant):
            self._turn_away(applicant, why)
            return None
        self._waiting[key] = applicant
        self._pass_on(applicant)
        return applicant

    def awaits_old_seat(self, applicant: Applicant) -> bool:
        """Whether it has lost a seat that the table has yet to go on without."""
        state, join = self._state, applicant.join
        former = roster.former_seat(state, applicant.fingerprint, join.name)
        others = (state.player(seat) for seat in state.seating.seated if seat not in (former, self._seat.me))
        return any((each.name, each.fingerprint) == (join.name, applicant.fingerprint) for each in others)

    def proposal(self) -> lang.Command | None:
        state, ballots = self._state, self._seat.referee.phase
        if not self._waiting or state.deal.underway or not isinstance(ballots, Ballots):
            return None
        if any(each.seats_someone for each in ballots.proposals.values()):
            return None
        ours = [each for each in self.waiting if self._is_ours(each) and not self.awaits_old_seat(each)]
        if self._guests.is_planned():
            # Nobody is seated until everybody is there: one who gives up waiting then blocks nothing.
            lacking = state.terms.players - len(state.seating.seated)
            ours = [each for each in ours if self._is_welcome(each)][:lacking]
            return self._command(ours) if len(ours) == lacking and self._can_be_seated(ours) else None
        # Later they come one at a time, so that a no refuses only the one whom it is meant for.
        for applicant in (each for each in ours if self._guests.has_room(each.join)):
            if self._can_be_seated([applicant]) and self._is_welcome(applicant):
                return self._command([applicant])
            if self._seat.require_chair().admissions.question:
                break
        return None

    def declined(self, command: lang.Command) -> None:
        keys = {part.credentials.key for part in lang.parts_of(command) if isinstance(part, lang.Join)}
        for applicant in [each for each in self.waiting if each.key in keys]:
            self._refuse(applicant)

    def hear_refusal(self, feed: Feed, key: bytes, why: str) -> None:
        """From a voter to whom we passed a request on. With no reason, it leaves the matter to the others."""
        if (applicant := self._waiting.get(key)) and applicant.is_direct and feed in self._voters:
            applicant.abstainers.add(feed.key)
            if why:
                self._turn_away(applicant, why)

    def forget(self, feed: Feed | None = None) -> None:
        """Those who came by this link, or everyone."""
        self._waiting = {key: each for key, each in self._waiting.items() if feed not in (None, each.feed)}

    @property
    def _state(self) -> State:
        return self._seat.state

    @property
    def _voters(self) -> list[Feed]:
        keys = {self._state.seating.key_of(seat) for seat in self._state.seating.voters}
        return [feed for feed in self._neighbours.feeds if feed.key in keys]

    def _is_ours(self, applicant: Applicant) -> bool:
        """Whether we are the one to propose it."""
        return self._seat.me in self._state.seating.voters and self._seat.vault.key.public not in applicant.abstainers

    def _is_welcome(self, applicant: Applicant) -> bool:
        chair = self._seat.require_chair()
        verdict = chair.admissions.verdict(chair.me, replace(applicant.join, me=len(self._state.seating.members)))
        if verdict == ABSTAIN and applicant.is_direct:
            applicant.abstainers.add(self._seat.vault.key.public)
            self._pass_on(applicant)
        elif verdict == ABSTAIN:
            self._turn_away(applicant, "")
        elif verdict not in (True, None):
            self._refuse(applicant)
        return verdict is True

    def _pass_on(self, applicant: Applicant) -> None:
        if not applicant.is_direct or self._is_ours(applicant):
            return
        frame = write_frame("join", command=lang.spell(applicant.join), table=self._state.table.hex())
        undecided = [feed for feed in self._voters if feed.key not in applicant.abstainers]
        for feed in undecided:
            feed.frames.append(frame)
        if not undecided and applicant.abstainers:
            self._refuse(applicant)
        elif not undecided:
            self._turn_away(applicant, "the player who invited you is not dealt in, and has no link to one who is")

    def _fault(self, applicant: Applicant) -> str | None:
        state, join = self._state, applicant.join
        if len(lang.spell(join)) > _APPLICATION_BYTES:
            return "the application is too long"
        own = (applicant.fingerprint, join.name)
        seated = [state.player(seat) for seat in state.seating.seated]
        taken = [each.name for each in seated if (each.fingerprint, each.name) != own or each.seat == self._seat.me]
        if _plain(join.name) in map(_plain, [*taken, *(each.join.name for each in self.waiting)]):
            return f"the name {join.name!r} is taken at this table; choose another with --name"
        if self.awaits_old_seat(applicant):
            return None
        if self._guests.bars(join, [each.fingerprint for each in self.waiting]):
            return f"it has one seat for each player on a list, and none for your fingerprint, {applicant.fingerprint}"
        return self._illegality([*(each for each in self.waiting if not self.awaits_old_seat(each)), applicant])[0]

    def _can_be_seated(self, applicants: Sequence[Applicant]) -> bool:
        fault, is_early = self._illegality(applicants)
        if fault:
            self._turn_away(applicants[-1], fault)
        return not fault and not is_early

    def _illegality(self, applicants: Sequence[Applicant]) -> tuple[str | None, bool]:
        """What is wrong with seating them, and whether it is merely too early."""
        me = self._seat.require_chair().me
        try:
            rehearse(self._state, me, self._command(applicants))
        except (Refusal, Violation, FormatError) as error:
            is_early = isinstance(error, Refusal) and error.code in _ONLY_TOO_EARLY
            return None if is_early else str(error), is_early
        return None, False

    def _refuse(self, applicant: Applicant) -> None:
        advice = f"Tell them your fingerprint, {applicant.fingerprint}, and ask again. A bot needs it in --admit"
        self._turn_away(applicant, f"the players did not agree to seat you. {advice}")

    def _turn_away(self, applicant: Applicant, why: str) -> None:
        self._waiting.pop(applicant.key, None)
        if applicant.is_direct:
            self._neighbours.drop(applicant.feed, "illegal_move", why)
        else:
            applicant.feed.frames.append(write_frame("refused", key=applicant.key.hex(), text=why))

    def _command(self, applicants: Sequence[Applicant]) -> lang.Command:
        first = len(self._state.seating.members)
        joins = tuple(replace(each.join, me=seat) for seat, each in enumerate(applicants, first))
        return joins[0] if len(joins) == 1 else lang.CommandSet(joins)


def _plain(name: str) -> str:
    """Only the sponsor compares names so loosely: the referee's rule must not depend on a version of Unicode."""
    return unicodedata.normalize("NFKC", name).casefold().strip()
