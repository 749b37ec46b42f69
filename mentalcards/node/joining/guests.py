"""Who may have a seat, as far as a peer can say without asking its player."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Final

from mentalcards import language as lang
from mentalcards.crypto.signatures import fingerprint
from mentalcards.errors import Refusal
from mentalcards.language import Person
from mentalcards.node.owner import Owner
from mentalcards.referee import events
from mentalcards.referee.seating import roster
from mentalcards.rules import Player
from mentalcards.seat import Seat
from mentalcards.seat.admissions import Verdict

ANYONE: Final = "anyone"


def read_guest_list(typed: Iterable[str]) -> list[str]:
    """Fingerprints in their usual form, however they were typed."""
    return [_read_fingerprint(each) for each in ([typed] if isinstance(typed, str) else typed)]


def _read_fingerprint(typed: str) -> str:
    digits = re.sub(r"[\W_]", "", typed)
    if digits.lower() == ANYONE:
        return ANYONE
    if not re.fullmatch("[0-9A-Fa-f]{32}", digits):
        raise Refusal(
            "bad_fingerprint",
            f"{typed[:60]!r} is not a fingerprint, which has eight groups of four digits 0 to F. "
            "`mentalcards tables` shows a player their own",
        )
    return bytes.fromhex(digits).hex("-", 2).upper()


class Guests:
    def __init__(self, seat: Seat, owner: Owner) -> None:
        self._seat, self._known = seat, owner.known
        self._consent = lru_cache(64)(owner.consent)  # It is asked once about each request.
        self._only_the_listed = owner.admit is not None and ANYONE not in owner.admit
        self._listed = set(owner.admit or ())
        self._seated_after: dict[Person, int] = {}
        """For each latecomer, the number of deals that were finished then."""
        self._voted_away: set[str] = set()
        self._company: dict[Person, str] = {}
        """Who has been seated while we were in. A host's spare key may have sat and left before we came."""

    def has_room(self, join: lang.Join) -> bool:
        """Whether those who have been playing would still be a majority, were this one to come and then fall asleep.

        A key comes only once until a deal is finished, as with `Back`. Or it could make one deal after another void.
        """
        state = self._seat.state
        new = state.seating.returned.union(
            seat for seat, deals in self._seated_after.items() if deals == state.series.deals_finished
        )
        keeps_majority = 2 * (len(new.intersection(state.seating.voters)) + 1) < len(state.seating.voters) + 1
        return len(state.seating.dealt_in) < state.terms.fewest or (
            keeps_majority and self._former_seat(join) not in new
        )

    def add(self, mark: str) -> None:
        self._listed.add(mark)

    def note(self, event: events.Seated | events.CameBack | events.Regrouped) -> None:
        state = self._seat.state
        if self._seat.me in state.seating.dealt_in:
            self._company |= {seat: state.player(seat).fingerprint for seat in state.seating.seated}
        if isinstance(event, events.Seated) and (state.series.begun or len(state.seating.seated) > state.terms.players):
            self._seated_after[event.player.seat] = state.series.deals_finished
        elif isinstance(event, events.Regrouped) and event.voted_away:
            self._voted_away.add(event.voted_away.fingerprint)

    def is_planned(self, place: int = 0) -> bool:
        """Whether this many seats past the next one is still among those with which the game begins."""
        state = self._seat.state
        return not state.series.begun and len(state.seating.seated) + place < state.terms.players

    def bars(self, join: lang.Join, waiting: Collection[str] = ()) -> bool:
        """A guest list has one seat for each key that is on it, or that has sat here with us."""
        mark = fingerprint(join.credentials.identity)
        is_invited = mark in self._listed or mark in self._company.values()
        return self._only_the_listed and (not is_invited or self._has_a_seat(join) or mark in waiting)

    def objects_to(self, player: Player) -> bool:
        """Whether the guest list bars one who has just been seated."""
        state = self._seat.state
        has_returned = player.seat in state.seating.first_seats and any(
            seat != player.seat and mark == player.fingerprint for seat, mark in self._company.items()
        )
        if not self._only_the_listed or player.seat == self._seat.me or has_returned:
            return False
        seats = [seat for seat in state.seating.seated if state.player(seat).fingerprint == player.fingerprint]
        return player.fingerprint not in self._listed or len(seats) > 1

    def verdict(self, sponsor: Player, join: lang.Join) -> Verdict | None:
        """None to ask the player."""
        state, mark = self._seat.state, fingerprint(join.credentials.identity)
        place = join.me - len(state.seating.members)
        is_planned = self.is_planned(place)
        if self.bars(join) or not (is_planned or (place == 0 and self.has_room(join))):
            return False
        said = self._consent(sponsor, join)
        if is_planned:
            return True if said in (None, lang.Thinking()) else said
        if said not in (None, lang.Thinking()):
            return said
        is_familiar = mark in self._known or mark in self._company.values()
        is_listed = not self._listed.isdisjoint((mark, ANYONE))
        is_welcome = is_listed or (is_familiar and mark not in self._voted_away)
        return True if is_welcome and not self._has_a_seat(join) else said

    def _former_seat(self, join: lang.Join) -> Person | None:
        return roster.former_seat(self._seat.state, fingerprint(join.credentials.identity), join.name)

    def _has_a_seat(self, join: lang.Join) -> bool:
        """To know a player is not to want two of them."""
        state, mark, former = self._seat.state, fingerprint(join.credentials.identity), self._former_seat(join)
        return any(state.player(seat).fingerprint == mark for seat in state.seating.seated if seat != former)
