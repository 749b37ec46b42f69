"""The hash with which a `Join` vouches for the state of a table, so that a latecomer may sit before it has checked it.

It covers all that decides what the latecomer may sign. A false one convicts the sponsor, at a line that comes before
any of the latecomer's. So however many players lie, they cannot make an honest latecomer look like a cheat.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from mentalcards import language as lang
from mentalcards.crypto.group import pack
from mentalcards.crypto.hashing import digest
from mentalcards.language import Person
from mentalcards.referee.state import State

_MANY_DEALS: Final = 8
"""Fewer are simply checked first."""
_DEEPEST: Final = 32
_WORDS: Final = {bool: "flag", int: "number", str: "text", list: "list", tuple: "tuple", dict: "map"}


class _Unspellable(Exception):
    pass


def can_lend(state: State) -> bool:
    """Whether latecomers here borrow the earlier deals, and so should be vouched to."""
    return state.series.deals_finished >= _MANY_DEALS and state_hash(state) is not None


def vouched(state: State, joins: lang.Command) -> lang.Command:
    """What a sponsor proposes for these applicants."""
    upon = state_hash(state) if can_lend(state) else None
    parts = tuple(replace(each, upon=upon) for each in lang.parts_of(joins) if isinstance(each, lang.Join))
    return parts[0] if len(parts) == 1 else lang.CommandSet(parts)


def state_hash(state: State) -> bytes | None:
    """Between deals. None for a table with hidden rules or secret decks, or with a memory that has no spelling."""
    if state.commitments.rules or state.commitments.secret_decks:
        return None
    table = [state.table.hex(), state.attempt, state.terms.game, dict(sorted(state.terms.properties.items()))]
    play = [
        state.series.begun,
        state.series.deals_finished,
        state.series.last_deal_played,
        state.series.seconds,
        state.deal.layout.next_card,
    ]
    seats = [_seat(state, seat) for seat in sorted(state.seating.members)]
    try:
        return digest("state", *_spelt([*table, *play, state.steps_to_carry, seats, state.series.memory], _DEEPEST))
    except (_Unspellable, ValueError):
        return None


def _seat(state: State, seat: Person) -> list[object]:
    member = state.seating.members[seat]
    who = [member.player.name, member.player.fingerprint, member.key.encoded.hex(), pack(member.locks).hex()]
    where = [
        seat in state.seating.seated,
        seat in state.seating.voters,
        state.seating.out.get(seat),
        seat in state.seating.returned,
    ]
    counts = [
        state.seating.standings[seat],
        state.seating.times_out(seat),
        state.requests.get(seat, 0),
        state.seating.first_seats.get(seat),
    ]
    return [*who, dict(member.properties), *where, *counts]


def _spelt(value: object, depth: int) -> Iterator[str]:
    """Whatever rules could tell apart is spelt apart, down to the order of a dictionary. So subclasses are refused."""
    kind = type(value)
    if value is None:
        yield "none"
    elif kind in _WORDS and isinstance(value, int | str):
        yield from (_WORDS[kind], value if isinstance(value, str) else str(int(value)))
    elif kind in _WORDS and depth and isinstance(value, list | tuple | dict):
        yield from (_WORDS[kind], str(len(value)))
        for each in (part for item in value.items() for part in item) if isinstance(value, dict) else value:
            yield from _spelt(each, depth - 1)
    else:
        raise _Unspellable
