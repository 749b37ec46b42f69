"""What the referee tells the seat or audit that runs it, besides the public events."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from mentalcards import language as lang
from mentalcards.crypto.locks import Pair
from mentalcards.language import Card, Person
from mentalcards.referee.cards.answers import CountTold
from mentalcards.referee.cards.custody import Naming
from mentalcards.referee.events import Event
from mentalcards.referee.lines.line import Line
from mentalcards.rules.engine.cards.effects import Arranged, Stocked

if TYPE_CHECKING:
    from mentalcards.referee.state import State


@dataclass(frozen=True)
class Accepted:
    """Keep this line and pass it on. Everything that it depends on was accepted before it."""

    line: Line


@dataclass(frozen=True)
class Recorded:
    """The next line of the transcript."""

    line: Line


@dataclass(frozen=True)
class Resent:
    """Send this line again: someone has asked for the key in it."""

    line: Line


@dataclass(frozen=True)
class Aside:
    """A message outside the steps."""

    line: Line
    message: lang.Message


@dataclass(frozen=True)
class Opened:
    names: Mapping[Card, str]


@dataclass(frozen=True)
class Sealed:
    """Everyone else's key for a card, sealed to one player."""

    to: Person
    card: Card
    pair: Pair
    keys: Sequence[Pair]
    naming: Naming


@dataclass(frozen=True)
class Cleared:
    """The deal is over and its cards are gone."""


@dataclass(frozen=True)
class Rewound:
    """The others went on from an earlier point. Only the first `lines` of the transcript stand; the rest come anew."""

    lines: int
    undoes_play: bool
    """Whether that leaves out a move, or a later step, that had been played here."""
    winners: tuple[Person, ...] = ()
    """Of a deal that had been decided here, and is now undecided again."""


@dataclass(frozen=True)
class BetweenDeals:
    """No deal is under way, and nobody is regrouping. `state` is a copy, and the transcript has `written` lines."""

    state: "State"
    written: int


@dataclass(frozen=True)
class Undecided:
    """How many claims about hidden cards a deal has left undecided for good."""

    claims: int


Output: TypeAlias = (
    Event
    | Rewound
    | BetweenDeals
    | Accepted
    | Recorded
    | Resent
    | Aside
    | Opened
    | Sealed
    | Stocked
    | Arranged
    | CountTold
    | Undecided
    | Cleared
)
