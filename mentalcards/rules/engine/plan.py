"""How a game's straight-line code waits for the table.

A game runs ahead on its own copy of the layout until it needs to learn something. The commands gathered by then go
to the table together, so a whole deal can be shuffled and dealt in one step.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeAlias

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import GameError, Refusal
from mentalcards.language import Card, Person
from mentalcards.rules.company import Company
from mentalcards.rules.engine.cards.arranging import Witness
from mentalcards.rules.engine.cards.effects import Arranged, Effect, Shuffled, Unlocked
from mentalcards.rules.engine.cards.layout import CardCommand, Layout
from mentalcards.rules.engine.cards.mixes import Mixes
from mentalcards.rules.engine.cards.steps import check_step, stands_apart
from mentalcards.rules.engine.claims import Claimed
from mentalcards.rules.engine.dice import Dice
from mentalcards.rules.engine.faults import calling_at
from mentalcards.rules.moves import Move, Player
from mentalcards.rules.questions import Question
from mentalcards.rules.view import Announcement


@dataclass
class Reply:
    """What a game learns from one step, besides the names of opened cards."""

    moves: dict[Player, Move] = field(default_factory=dict)
    """For a secret question, a move that says nothing but who made it."""
    numbers: list[int] = field(default_factory=list)
    lists: list[tuple[str, ...]] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    """The answer to each `Count` for all."""
    sifted: tuple[Card, ...] = ()
    """The cards that a `Sift` took out of play."""


class Telling(NamedTuple):
    """How to word the answer to a `Count` for some."""

    yes: str
    no: str
    data: Mapping[str, Any]

    def of(self, count: int) -> Announcement:
        return Announcement((self.yes if count else self.no).replace("{count}", str(count)), self.data, count=count)


@dataclass(frozen=True, eq=False)
class Request:
    """Commands that the rules call for, or a question, or both for `Choose` and `Arrange`; or else an accusation."""

    commands: tuple[lang.Command, ...] = ()
    question: Question | None = None
    tellings: Sequence[Telling] = ()
    """One for each `Count` for some."""
    witnesses: Mapping[Arranged, Witness] = field(default_factory=dict)
    """What each of these arrangements is to begin with."""
    dice: Dice | None = None
    """What the tosses stand for, so that a test can fix each die."""
    accusation: tuple[Move, str] | None = None
    places: Sequence[str] = ()
    """The file and line of the rules that gave each card command."""

    def __await__(self) -> Generator["Request", Reply, Reply]:
        return (yield self)


Names: TypeAlias = Mapping[Card, str]


@dataclass
class _Step:
    commands: list[lang.Command] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    tellings: list[Telling] = field(default_factory=list)
    witnesses: dict[Arranged, Witness] = field(default_factory=dict)
    places: list[str] = field(default_factory=list)
    held: list[Announcement] = field(default_factory=list)

    def has_room_for(self, commands: Sequence[CardCommand], effects: Sequence[Effect]) -> bool:
        together = [*self.effects, *effects]
        opening = {
            card for each in self.effects if isinstance(each, Unlocked) and each.to is None for card in each.cards
        }
        try:
            check_step([*self.commands, *commands], together)
        except Refusal:
            return False
        return (
            len(self.commands) + len(commands) < limits.COMMANDS_PER_SET
            and sum(len(each.cards) for each in together if isinstance(each, Unlocked)) <= limits.KEYS_PER_STEP
            and not any(isinstance(each, Shuffled) and opening.intersection(each.stages[0]) for each in effects)
        )


class Plan:
    def __init__(self, layout: Layout, company: Company) -> None:
        self.layout, self.company = layout.copy(), company
        self._seats = [player.seat for player in company.players]
        self._step = _Step()
        self._counts: list[int] = []
        self.announcements: list[Announcement] = []
        """Ready to be told: everything that the game did before making them has happened."""
        self.claims: list[Claimed] = []
        self.proving = 0
        """How many moves have been made whose assertions are still to be proved."""
        self.kept: dict[str, Any] = {}
        """What the table itself leaves in the next deal's memory."""
        self.mixes = Mixes()
        self.among: frozenset[Person] | None = None
        """Those for whom the rules last carried the cards on."""

    @property
    def lockers(self) -> tuple[Person, ...]:
        """Whose locks go on new hidden cards."""
        return tuple(seat for seat in self.company.present if self.among is None or seat in self.among)

    async def add(self, command: CardCommand, telling: Telling | None = None, witness: Witness = ()) -> list[Effect]:
        effects = await self.add_together([command])
        self._step.tellings += [telling] if telling else []
        self._step.witnesses |= {effect: witness for effect in effects if witness and isinstance(effect, Arranged)}
        return effects

    async def add_together(self, commands: Sequence[CardCommand]) -> list[Effect]:
        # Whoever gave a command that its table's version lacks would be convicted for it.
        if not self.company.may_thin and any(map(stands_apart, commands)):
            raise GameError("questions about hidden cards need version 2 of the protocol, and this table speaks 1")
        after, commands = self.layout.copy(), list(map(self._naming_who_takes_part, commands))
        lockers = self.company.present if self.company.may_thin else None
        effects = [effect for command in commands for effect in after.apply(command, self._seats, lockers)]
        check_step(commands, effects)
        if not self._step.has_room_for(commands, effects):
            await self.settle()
        self.layout = after
        self._step.commands += commands
        self._step.effects += effects
        self._step.places += [calling_at()] * len(commands)
        return effects

    def _naming_who_takes_part(self, command: CardCommand) -> CardCommand:
        if isinstance(command, lang.Count | lang.Arrange) and (self.among is not None or self.company.released):
            return replace(command, among=self.lockers)
        if isinstance(command, lang.Shuffle) and command.by == (lang.ALL,):
            return replace(command, by=self.lockers) if 1 < len(self.lockers) < len(self.company.present) else command
        return command

    def start_over(self, layout: Layout) -> None:
        """Drop what was planned, and go on from how the cards really lie."""
        if layout.cards == self.layout.cards:  # A lost toss leaves the cards as its step moved them.
            self.mixes.note(self._step.effects)
        self.layout, self._step, self._counts = layout.copy(), _Step(), []

    def announce(self, announcement: Announcement) -> None:
        (self._step.held if self._step.commands else self.announcements).append(announcement)

    async def settle(self, *last: lang.Command, question: Question | None = None, dice: Dice | None = None) -> Reply:
        """Wait until the table has carried out everything planned so far, and then `last`."""
        if last and any(map(stands_apart, self._step.commands)):
            await self.settle()
        step = self._step
        commands = (*step.commands, *last)
        request = Request(commands, question, step.tellings, step.witnesses, dice, places=step.places)
        reply = await request if commands else Reply()
        self.mixes.note(step.effects)
        if reply.sifted:
            self.layout = self.layout.copy()
            self.mixes.note(self.layout.apply(lang.RemoveCards(reply.sifted), self._seats))
        self.announcements += step.held
        self._counts += reply.counts
        self._step = _Step()
        return reply

    async def take_counts(self) -> list[int]:
        """The answers to every `Count` for all that was added since the last call."""
        await self.settle()
        taken, self._counts = self._counts, []
        return taken

    async def roll(self, dice: Dice) -> list[int]:
        await self.settle()
        return dice.read((await self.settle(*dice.tosses(), dice=dice)).numbers)

    @contextmanager
    def looking_at(self, layout: Layout) -> Iterator[None]:
        """Let the game's piles show an earlier layout for a while."""
        present, self.layout = self.layout, layout
        try:
            yield
        finally:
            self.layout = present
