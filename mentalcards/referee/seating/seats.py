"""Who sits at a table, who is dealt in, and whose majority counts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mentalcards.crypto.group import Point, add
from mentalcards.language import Person
from mentalcards.referee.events import WhyOut
from mentalcards.referee.seating.members import Member
from mentalcards.referee.seating.terms import Terms
from mentalcards.rules import Player


class Outing(NamedTuple):
    """The latest time that a seat went out, and the table as it then was."""

    number: int
    terms: Terms
    seated: tuple[Person, ...]


@dataclass
class Seating:
    members: dict[Person, Member]
    """Everyone who has ever been seated."""
    standings: dict[Person, int]
    """Of everyone who has ever been seated."""
    seated: tuple[Person, ...]
    """Those who hold a seat now, in increasing order."""
    voters: tuple[Person, ...]
    """The seats that are dealt in. They sign each result, and a majority of them can regroup.

    Should all sit out, the last voters stay voters, or nobody could let anyone back in.
    """
    unconfirmed: tuple[frozenset[Person], ...] = ()
    """From a change of voters until all have confirmed it: each set of voters since the last that was confirmed."""
    out: dict[Person, WhyOut] = field(default_factory=dict)
    outings: dict[Person, Outing] = field(default_factory=dict)
    returned: frozenset[Person] = frozenset()
    """The seats that have come back since a deal was last finished."""
    first_seats: dict[Person, Person] = field(default_factory=dict)
    """For each seat whose identity had another before."""

    @property
    def dealt_in(self) -> tuple[Person, ...]:
        """Who would play a deal that began now."""
        return tuple(seat for seat in self.seated if seat not in self.out)

    @property
    def quorums(self) -> tuple[frozenset[Person], ...]:
        """A regrouping needs a majority of each."""
        return self.unconfirmed or (frozenset(self.voters),)

    @property
    def electorate(self) -> frozenset[Person]:
        """Everyone whom the table may still need."""
        return frozenset().union(*self.quorums)

    @property
    def players(self) -> dict[Person, Player]:
        return {seat: member.player for seat, member in self.members.items()}

    @property
    def seated_by_key(self) -> dict[bytes, Player]:
        return {self.key_of(seat): self.player(seat) for seat in self.seated}

    def player(self, seat: Person) -> Player:
        return self.members[seat].player

    def key_of(self, seat: Person) -> bytes:
        return self.members[seat].key.encoded

    def player_with(self, key: bytes) -> Player | None:
        """Whoever has ever sat under this signing key."""
        return next((each.player for each in self.members.values() if each.key.encoded == key), None)

    def lock_of(self, holders: Iterable[Person]) -> Point:
        return add(*(self.members[seat].locks.lock for seat in holders))

    def times_out(self, seat: Person) -> int:
        return self.outings[seat].number if seat in self.outings else 0

    def has_voice(self, seat: Person) -> bool:
        """Whoever leaves still has to confirm it."""
        return seat in self.seated or any(seat in quorum for quorum in self.unconfirmed)

    def named_standings(self) -> dict[Player, int]:
        """Of everyone who has ever sat. Whoever has had several seats stands under the latest."""
        latest = {first: seat for seat, first in sorted(self.first_seats.items())}
        standings: Counter[Person] = Counter()
        for seat, score in self.standings.items():
            standings[latest.get(self.first_seats.get(seat, seat), seat)] += score
        return {self.player(seat): score for seat, score in sorted(standings.items())}
