"""The cryptography that a card command calls for, once the `Layout` has found it possible."""

from dataclasses import dataclass
from typing import TypeAlias

from mentalcards.language import Card, Person
from mentalcards.language.blind import Test


@dataclass(frozen=True)
class Added:
    cards: tuple[Card, ...]
    names: tuple[str, ...]


@dataclass(frozen=True)
class Stocked:
    cards: tuple[Card, ...]
    deck: str
    owner: Person


@dataclass(frozen=True)
class Shuffled:
    """`stages[0]` are the old cards, and `stages[n]` the cards after the lock of `by[n - 1]`."""

    by: tuple[Person, ...]
    stages: tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Unlocked:
    """Hidden cards that one player is now to see, or everyone if `to` is None."""

    cards: tuple[Card, ...]
    to: Person | None


@dataclass(frozen=True)
class Arranged:
    by: Person
    old: tuple[Card, ...]
    new: tuple[Card, ...]
    among: tuple[Person, ...] = ()
    of_open_cards: bool = False
    """If so, the arranger knows the whole mask of each new card."""


@dataclass(frozen=True)
class Counted:
    """Tests whose number of true ones some players are to learn, or everyone if `to` is None."""

    tests: tuple[Test, ...]
    to: tuple[Person, ...] | None
    size: int
    """In bytes, as the limit of a step reckons it."""
    among: tuple[Person, ...] = ()


@dataclass(frozen=True)
class Removed:
    """Hidden cards that leave play, each with those who saw it in their own hand or on the table."""

    known_to: tuple[tuple[Card, frozenset[Person]], ...]


@dataclass(frozen=True)
class Released:
    seat: Person
    cards: tuple[Card, ...]
    """Every hidden card in play."""
    viewers: tuple[frozenset[Person], ...]


@dataclass(frozen=True)
class Relocked:
    """With a `rest`: `stock` and `plus` together bear the same faces as `cards`, `minus` and `rest`."""

    by: Person
    among: tuple[Person, ...]
    cards: tuple[Card, ...]
    shown: tuple[Unlocked, ...]
    """The viewers who are to have keys again."""
    rest: tuple[Card, ...] = ()
    stock: Stocked | None = None
    plus: tuple[Card, ...] = ()
    minus: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Sifted:
    cards: tuple[Card, ...]
    against: tuple[Card, ...]
    among: tuple[Person, ...]


Effect: TypeAlias = Added | Stocked | Shuffled | Unlocked | Arranged | Counted | Removed | Released | Relocked | Sifted
