"""Whose locks are on each hidden card, and which of their keys the history holds. It does no cryptography."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from mentalcards.language import Card, Person
from mentalcards.rules.engine.cards.effects import (
    Arranged,
    Counted,
    Effect,
    Released,
    Relocked,
    Shuffled,
    Sifted,
    Stocked,
    Unlocked,
)
from mentalcards.rules.facts import cards_of

if TYPE_CHECKING:
    from mentalcards.rules.company import Company


@dataclass
class Keyring:
    holders: frozenset[Person]
    open: dict[Person, Any] = field(default_factory=dict)
    """The keys that have been published, by giver."""
    sealed: dict[Person, dict[Person, Any]] = field(default_factory=dict)
    """By recipient, and then by giver."""
    opened_by: tuple[Person, Any] | None = None
    """The viewer who has opened the card alone, and what it published."""
    masked_by: Person | None = None
    """The player who knows the card's whole mask, since it made the card from a face that it knew."""

    @property
    def is_known(self) -> bool:
        """Whether the history gives the card's face, though the step that was to open it was lost."""
        return not self.owing(None)

    def owing(self, to: Person | None) -> frozenset[Person]:
        """The holders whose keys one player still lacks, or everyone if `to` is None."""
        if to is None:
            return frozenset() if self.opened_by else self.holders.difference(self.open)
        return self.holders.difference(self.open, self.sealed.get(to, ()), [to])

    def openers(self, present: Collection[Person]) -> list[Person]:
        """The viewers who can open the card alone: every other lock's key is sealed to them, or open."""
        owing = self.owing(None)
        return sorted(seat for seat in self.sealed if seat in present and seat in owing and not self.owing(seat))

    def can_open(self, present: Collection[Person]) -> bool:
        return self.owing(None).issubset(present) or bool(self.openers(present))

    def can_relock(self, viewer: Person) -> bool:
        return viewer in self.holders and not self.is_known and (not self.owing(viewer) or viewer == self.masked_by)

    def can_spare(self, seat: Person, staying: Collection[Person], viewers: Collection[Person]) -> bool:
        """Whether the card is still hidden from all but its viewers, once the key of `seat` is published.

        An absentee's lock counts for nothing: its key may have been given in a history that was taken back.
        """
        if seat not in self.holders:
            return True
        guards = self.owing(None).intersection(staying)
        return len(guards) > 1 and all(guards & self.owing(other) for other in self.sealed if other not in viewers)

    def release(self, seat: Person) -> None:
        """Its lock is off the card, so a key of its that stayed here would be taken off twice."""
        self.holders -= {seat}
        for keys in (self.open, self.sealed, *self.sealed.values()):
            keys.pop(seat, None)


Keyrings: TypeAlias = dict[Card, Keyring]


def can_be_done(effects: Iterable[Effect], company: "Company") -> bool:
    """Whether the players who are present have every key that these effects need, and may safely give it."""
    rings, present = dict(company.keyrings), frozenset(company.present)
    for effect in effects:
        match effect:
            case Shuffled(by, stages):
                holders = frozenset(by)
                if not holders.issubset(present) or any(rings[c].holders != holders for c in stages[0] if c in rings):
                    return False
                rings |= dict.fromkeys(stages[-1], Keyring(holders))
            case Stocked(owner=owner) if owner not in present:
                return False
            case Arranged() | Counted() | Sifted():
                among = frozenset(effect.among or (player.seat for player in company.players))
                if not (len(among) > 1 and among <= present and _are_among(effect, rings, among)):
                    return False
            case Relocked(by, seats, cards):
                if not (len(seats) > 1 and present.issuperset(seats) and all(rings[c].can_relock(by) for c in cards)):
                    return False
            case Released(seat, cards, viewers):
                staying = present - {seat}
                safe = (rings[card].can_spare(seat, staying, its) for card, its in zip(cards, viewers, strict=True))
                if not (seat in present and len(staying) > 1 and all(safe)):
                    return False
            case Unlocked(cards, to):
                if not all(_can_unlock(rings[card], to, present) for card in cards if card in rings):
                    return False
    return True


def _are_among(effect: Arranged | Counted | Sifted, rings: Keyrings, among: frozenset[Person]) -> bool:
    """Under other locks than those of its masks, a row would open as false whatever its cards were."""
    match effect:
        case Arranged(by, cards):
            viewers = [by]
        case Counted(tests, to):
            cards, viewers = cards_of(tests), list(to or ())
        case Sifted():
            cards, viewers = effect.cards + effect.against, []
    return among.issuperset(viewers) and all(rings[card].holders == among for card in cards if card in rings)


def _can_unlock(ring: Keyring, to: Person | None, present: Collection[Person]) -> bool:
    # A card is private to a player only while that player's own lock is on it.
    return ring.can_open(present) if to is None else to in ring.holders and ring.owing(to).issubset(present)
