"""How seats are taken, left, put out and taken up again. None of it happens while a hidden card exists, but absence."""

from collections.abc import Iterable, Mapping
from itertools import chain

from mentalcards import language as lang
from mentalcards.crypto.hashing import digest
from mentalcards.errors import Refusal
from mentalcards.language import Person
from mentalcards.referee import events
from mentalcards.referee.seating import bookkeeping
from mentalcards.referee.seating.seats import Outing
from mentalcards.referee.seating.terms import Terms
from mentalcards.referee.state import State


def former_seat(state: State, fingerprint: str, name: str, claimed: Iterable[Person] = ()) -> Person | None:
    """The seat whose standing a joiner takes over: one that its identity has left, or is out from under that name."""
    succeeded = {*claimed, *(seat for seat in state.seating.members if _has_heir(state, seat))}
    own = [
        seat
        for seat, player in state.seating.players.items()
        if player.fingerprint == fingerprint and seat not in succeeded
    ]
    vacant = [seat for seat in own if seat not in state.seating.seated]
    idle = [
        seat
        for seat in own
        if state.seating.out.get(seat) not in (None, "eliminated") and seat not in state.seating.voters
    ]
    return next((seat for seat in (*idle, *vacant) if state.player(seat).name == name), vacant[0] if vacant else None)


def seat_joiner(state: State, seat: Person, former: Person | None) -> None:
    state.seating.standings[seat] = 0
    if former is not None:
        state.seating.first_seats[seat] = state.seating.first_seats.get(former, former)
        if former in state.seating.seated:
            state.outputs.append(unseat(state, former))
        if state.protocol.lets_seats_go_out:  # Otherwise the rules see a newcomer, and only the sum is shown.
            state.seating.standings[seat], state.seating.standings[former] = state.seating.standings[former], 0
    state.seating.seated += (seat,)
    state.outputs.append(events.Seated(state.player(seat)))


def unseat(state: State, seat: Person) -> events.Left:
    state.seating.seated = tuple(other for other in state.seating.seated if other != seat)
    state.seating.out.pop(seat, None)
    return events.Left(state.player(seat))


def put_out(state: State, seat: Person, why: events.WhyOut) -> None:
    if why == "absent":
        bookkeeping.note_absence(state, seat)
    if seat in state.seating.seated and (
        seat not in state.seating.out or why == "eliminated" != state.seating.out[seat]
    ):
        state.seating.outings[seat] = Outing(
            state.seating.times_out(seat) + (seat not in state.seating.out), state.terms, state.seating.seated
        )
        state.seating.out[seat] = why
        state.outputs.append(events.SatOut(state.player(seat), why))


def bring_back(state: State, back: lang.Back) -> None:
    if back.quit:
        state.outputs.append(unseat(state, back.me))
    else:
        del state.seating.out[back.me]
        bookkeeping.note_return(state, back.me)
        state.seating.returned |= {back.me}
        state.outputs.append(events.CameBack(state.player(back.me)))


def recount_voters(state: State) -> None:
    """From version 2 a change waits to be confirmed, or the old voters and the new could each find a majority."""
    old = state.seating.voters
    state.seating.voters = state.seating.dealt_in or tuple(seat for seat in old if seat in state.seating.seated) or old
    if state.seating.voters != old and state.protocol.numbers_attempts:
        state.seating.unconfirmed = frozenset(old), frozenset(state.seating.voters)


def welcome(state: State) -> bytes:
    """What a returner agrees to. Who is in or out is no part of it, so two `Back`s never conflict."""
    terms = sorted(_standing_terms(state.terms).items())
    keys = b"".join(state.seating.key_of(seat) for seat in state.seating.seated)
    return digest("welcome", keys, *chain.from_iterable(terms))


def is_as_it_was(state: State, terms: Terms, seated: Iterable[Person]) -> bool:
    """Whether a seat that agreed to these terms and players would find nothing new."""
    known = {state.player(seat).fingerprint for seat in seated}
    same_players = all(state.player(seat).fingerprint in known for seat in state.seating.seated)
    return same_players and _standing_terms(terms) == _standing_terms(state.terms)


def _standing_terms(terms: Terms) -> Mapping[str, str]:
    return {key: value for key, value in terms.properties.items() if key != "paused"}


def back_content(state: State, back: lang.Back) -> bytes:
    return digest("back", state.origin, back.me, back.absence, back.hash, int(back.quit))


def check_back(state: State, back: lang.Back) -> None:
    if back.me not in state.seating.out or back.absence != state.seating.times_out(back.me):
        raise Refusal("bad_return", "that seat is not out, or this Back ends another absence")
    if back.quit and back.me in state.seating.voters:
        raise Refusal("bad_return", "a voter quits at the end of a deal")
    if not back.quit and (state.seating.out[back.me] == "eliminated" or back.hash != welcome(state)):
        raise Refusal("bad_return", "that seat is eliminated, or agreed to other terms or players")
    # Otherwise one seat could come and go for ever, and no deal would begin, or else each would be void.
    if not back.quit and back.me in state.seating.returned and not state.is_short_handed:
        raise Refusal("not_now", "that seat has already come back since a deal was last finished")
    if not state.seating.members[back.me].key.verifies("back", back_content(state, back), back.signature):
        raise Refusal("bad_return", "that seat did not sign this Back")


def may_vote_away(state: State, seat: Person) -> bool:
    game, standings = state.game, {state.player(each): state.seating.standings[each] for each in state.seating.seated}
    if seat not in state.seating.seated:
        return False
    return not game or game.may_vote_away(
        state.player(seat), game.read_options(state.terms.options), standings, state.series.memory
    )


def _has_heir(state: State, seat: Person) -> bool:
    first = state.seating.first_seats.get(seat, seat)
    return any(later > seat and its_first == first for later, its_first in state.seating.first_seats.items())
