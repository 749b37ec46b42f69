"""The small parts that messages are made of."""

from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple, NewType, TypeAlias

Card = NewType("Card", int)
"""A card's public ID. It says nothing about the card's name, and every shuffle hands out new ones."""

Person: TypeAlias = int
Properties: TypeAlias = tuple[tuple[str, str], ...]


class MessageId(NamedTuple):
    game: int
    time: int
    person: Person
    number: int


NO_ID: Final = MessageId(0, 0, 0, 0)
"""The ID of a message that nobody has signed yet."""


@dataclass(frozen=True, slots=True)
class All:
    """Every seated person, or every card in play, in increasing order."""


ALL: Final = All()


@dataclass(frozen=True, slots=True)
class AllOn:
    pile: str


@dataclass(frozen=True, slots=True)
class AllIn:
    person: Person
    hand: str


@dataclass(frozen=True, slots=True)
class Decks:
    """The names of `count` standard decks of 52 cards."""

    count: int


CardList: TypeAlias = tuple[Card | All | AllOn | AllIn, ...]
PersonList: TypeAlias = tuple[Person | All, ...]
NameList: TypeAlias = tuple[str | Decks, ...]


class Rule(NamedTuple):
    person: Person
    number: int


class RuleHash(NamedTuple):
    rule: Rule
    hash: bytes


class RuleText(NamedTuple):
    rule: Rule
    salt: bytes
    text: str


class Key(NamedTuple):
    """A shuffle key leads from `old` to `new`. A key that takes a lock off one card names that card twice."""

    old: Card
    new: Card
    value: bytes


class HashedKey(NamedTuple):
    card: Card
    hash: bytes


@dataclass(frozen=True, slots=True)
class Mean:
    """No reason is given."""


@dataclass(frozen=True, slots=True)
class Thinking:
    """Please wait."""


@dataclass(frozen=True, slots=True)
class BadFormat:
    """The request made no sense to its reader."""


@dataclass(frozen=True, slots=True)
class ByRule:
    """A hidden rule forbids it."""

    rule: Rule


@dataclass(frozen=True, slots=True)
class Incomplete:
    """Another command is still under way."""

    command: MessageId


Reason: TypeAlias = Mean | ByRule | Incomplete | Thinking | BadFormat


class VerifyType(Enum):
    MESSAGES = "Messages"
    STATUS = "Status"


@dataclass(frozen=True, slots=True)
class Locks:
    """A player's public lock and sealing key for one table, with proof that it knows both secrets."""

    lock: bytes
    seal: bytes
    proof: bytes


@dataclass(frozen=True, slots=True)
class Credentials:
    """A lasting identity key, and the keys that it certifies for one table."""

    identity: bytes
    key: bytes
    locks: Locks
    certificate: bytes


class Position(NamedTuple):
    """One phase in the life of a table."""

    step: int
    round: int
    phase: int
