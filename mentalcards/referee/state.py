"""The public state of a table. It is the same for everyone who holds the same history."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple, TypeVar

from mentalcards import language as lang
from mentalcards.crypto.group import Point
from mentalcards.crypto.hashing import Context, RunningHash, digest
from mentalcards.language import Person, Position
from mentalcards.language.versions import Protocol
from mentalcards.referee.cards.custody import Custody
from mentalcards.referee.events import Regrouped
from mentalcards.referee.lines.line import NO_HISTORY, Cited, Line
from mentalcards.referee.outputs import Output
from mentalcards.referee.seating.seats import Seating
from mentalcards.referee.seating.tally import Balances, Ending
from mentalcards.referee.seating.terms import Terms
from mentalcards.rules import Display, Game, Move, Player
from mentalcards.rules.company import Company
from mentalcards.rules.engine.cards.layout import Layout
from mentalcards.rules.engine.script import Script, forfeits, write_scores
from mentalcards.rules.questions import Question

CARRY_ON: Final = lang.ModifyGame(None, (("paused", "no"),))
PAUSE: Final = lang.ModifyGame(None, (("paused", "yes"),))
STEPS_CARRIED: Final = 2
"""Enough to open a hand and end the deal. More would let a peer run further ahead of what all have signed."""
_CARRIED: Final = (lang.Draw, lang.Put, lang.Unlock, lang.RemoveCards, lang.EndDeal)
_Part = TypeVar("_Part")


class HiddenRule(NamedTuple):
    name: str
    context: Context
    hash: bytes
    in_force: bool = True


class SecretDeck(NamedTuple):
    """Enough to check the list, should the owner show it."""

    owner: Person
    size: int
    joint_lock: Point
    digest: bytes


class PendingClaim(NamedTuple):
    question: Question
    move: Move
    cited: Cited


class Advance(NamedTuple):
    """All of a `State` that a deal changes if nobody comes or goes, and the terms stay."""

    position: Position
    history: bytes
    standings: dict[Person, int]
    deals_finished: int
    memory: dict[str, Any]
    seconds: int
    progress: int
    steps_to_carry: int
    returned: frozenset[Person]
    requests: dict[Person, int]
    checked: Counter[str]
    next_card: lang.Card


@dataclass
class Deal:
    """All that is forgotten when a deal ends."""

    layout: Layout
    company: Company
    custody: Custody = field(default_factory=Custody)
    script: Script | None = None
    underway: bool = False
    """Whether any of it has been committed. Seats change only while it has not."""
    claims: list[PendingClaim] = field(default_factory=list)
    shuffles_verified: int = 0
    last_layout: Layout = field(default_factory=Layout)
    """As it was when the cards left play, to be shown with the result."""
    began: bytes = NO_HISTORY
    """The history from which it started."""
    declared_absent: dict[Person, tuple[Player, ...]] = field(default_factory=dict)
    """The seats that were left out while they had a stake in it, and by whom."""


@dataclass
class Series:
    """What the deals so far have come to."""

    begun: bool = False
    deals_finished: int = 0
    last_deal_played: bool = False
    seconds: int = 0
    memory: dict[str, Any] = field(default_factory=dict)
    balances: Balances = field(default_factory=Balances)
    endings: list[Ending] | None = None
    """Of every deal. Only an audit keeps them."""


@dataclass
class Commitments:
    """What players have bound themselves to without showing it."""

    rules: dict[lang.Rule, HiddenRule] = field(default_factory=dict)
    rules_owed: set[lang.Rule] = field(default_factory=set)
    secret_decks: dict[str, SecretDeck] = field(default_factory=dict)


@dataclass(kw_only=True)
class State:
    protocol: Protocol
    table: bytes
    origin: bytes
    """The ID of the first table."""
    attempt: int = 0
    """The number of the attempt at regrouping that made this table."""
    terms: Terms
    game: Game | None
    """None in an audit that lacks the game's code."""

    seating: Seating
    series: Series = field(default_factory=Series)
    commitments: Commitments = field(default_factory=Commitments)
    deal: Deal = field(default_factory=lambda: Deal(Layout(), Company(())))

    history: bytes = NO_HISTORY
    position: Position = Position(0, 1, 0)  # noqa: RUF009 (a tuple)
    progress: int = 0
    """Changes whenever play has moved on. Requests and regroupings leave it alone, so they buy nobody time."""
    steps_to_carry: int = 0
    """How many more steps the votes on the last move can stand for."""
    requests: dict[Person, int] = field(default_factory=dict)
    untold: tuple[Regrouped, ...] = ()
    """The regroupings that wait to be confirmed. Only then do the rules say whether the deal can go on."""
    missing: tuple[Person, ...] | None = None
    """The absentees, from when a deal is known to be void until its `Resume` is final."""

    checked: Counter[str] = field(default_factory=Counter)
    """How many proofs and digests have been verified, by kind."""
    outputs: list[Output] = field(default_factory=list)

    @property
    def version(self) -> int:
        return self.protocol.number

    @property
    def speakers(self) -> tuple[Person, ...]:
        """The voters who cast ballots and sign digests while a deal is played: all who are not excused.

        Their locks go on the cards of a new shuffle, unless the rules name fewer.
        """
        excused = self.deal.company.excused
        return (excused and tuple(seat for seat in self.seating.voters if seat not in excused)) or self.seating.voters

    @property
    def is_short_handed(self) -> bool:
        return (
            self.series.begun
            and not self.deal.underway
            and len(self.seating.dealt_in) < self.terms.fewest
            and not self.is_over()
        )

    @property
    def priority(self) -> tuple[Person, ...]:
        """The speakers, rotated by the step."""
        seats, first = self.speakers, self.position.step % len(self.speakers)
        return seats[first:] + seats[:first]

    @property
    def giver(self) -> Person:
        """Who gives what the rules call for. It has no choice, and the lowest seat is most often the first to know."""
        return (self.speakers if self.protocol.carries_steps else self.priority)[0]

    @property
    def joint_lock(self) -> Point:
        return self.seating.lock_of(self.speakers)

    @property
    def question(self) -> Question | None:
        return self.deal.script.request.question if self.deal.script and self.missing is None else None

    @property
    def display(self) -> Display:
        return self.deal.script.table.display if self.deal.script else Display()

    @property
    def stakes(self) -> dict[Player, int]:
        return dict(self.deal.script.table.stakes) if self.deal.script and self.deal.underway else {}

    def player(self, seat: Person) -> Player:
        return self.seating.player(seat)

    def between_deals(self) -> "State":
        """A copy that shares nothing that changes, and lacks the deal that has yet to begin."""
        twin = _copied(self)
        twin.seating, twin.series = _copied(self.seating), _copied(self.series)
        twin.commitments, twin.deal = _copied(self.commitments), Deal(Layout(self.deal.layout.next_card), Company(()))
        return twin

    def advance_from(self, earlier: "State") -> Advance | None:
        """Both are copies made `between_deals`. None if more has changed than an `Advance` can say."""
        advance = Advance(**{name: getattr(self._holder_of(name), name) for name in Advance._fields})
        # Players are equal if their seats are, so a change of name must be looked for.
        before, after = ([each.name for each in state.seating.players.values()] for state in (earlier, self))
        return advance if before == after and replace(earlier.advanced(advance), deal=self.deal) == self else None

    def advanced(self, advance: Advance) -> "State":
        state = self.between_deals()
        for name, value in advance._asdict().items():
            setattr(state._holder_of(name), name, value)
        return state.between_deals()

    def _holder_of(self, name: str) -> object:
        return next(part for part in (self, self.seating, self.series, self.deal.layout) if name in vars(part))

    def context(self, seat: Person) -> Context:
        return Context(self.table, self.position.step, self.seating.key_of(seat))

    def extend_history(self, lines: Iterable[Line]) -> None:
        self.history = digest("history", self.history, *(line.content for line in lines))

    def turn_label(self, seat: Person) -> str:
        return f"{self.position.step:X}.{seat:02X}"

    def is_over(self, leaving: Collection[Person] = ()) -> bool:
        staying = [
            seat for seat in self.seating.seated if seat not in leaving and self.seating.out.get(seat) != "eliminated"
        ]
        return self.series.begun and (
            self.series.last_deal_played
            or 0 < self.terms.deals <= self.series.deals_finished
            or len(staying) < self.terms.fewest
            or all(seat in leaving for seat in self.seating.voters)
        )

    def called_for(self) -> tuple[lang.Command, ...]:
        """The commands that the rules call for now, if any."""
        if self.missing is not None:
            return (lang.Resume(self.missing, write_scores(forfeits(self.stakes, self.missing, self.seating.voters))),)
        if self.terms.paused:
            return (CARRY_ON,)
        if not self.series.begun:
            return (lang.BeginGame(),) if len(self.seating.seated) >= self.terms.players else ()
        if self.is_over():
            return (lang.EndGame(),)
        return self.deal.script.request.commands if self.deal.script else ()

    def carries(self, commands: Sequence[lang.Command]) -> bool:
        """Whether these commands, called for now, need no votes.

        Everyone has signed the move from which they follow, and they lock no card that those signatures do not cover.
        """
        return bool(self.steps_to_carry and commands) and all(isinstance(each, _CARRIED) for each in commands)

    def status(self) -> bytes:
        """The digest of the standings and of every card: where it lies, who may see it, and its locked form."""
        hashed = RunningHash("status", self.series.deals_finished, len(self.seating.seated))
        for seat in self.seating.seated:
            hashed.absorb(seat, str(self.seating.standings[seat]))
        layout, pairs = self.deal.layout, self.deal.custody.pairs
        piles = {
            (-1 if owner is None else owner, name.encode()): cards for (owner, name), cards in layout.piles.items()
        }
        for spot, cards in sorted(piles.items()):
            hashed.absorb(*spot, len(cards))
            for card in cards:
                seen = layout.cards[card]
                hashed.absorb(card, int(seen.open), bytes(sorted(seen.viewers)), pairs[card].encode())
        return hashed.digest()


def _copied(part: _Part) -> _Part:
    twin = copy(part)
    vars(twin).update({name: value.copy() for name, value in vars(part).items() if isinstance(value, dict | set)})
    return twin
