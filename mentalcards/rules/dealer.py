"""The part of the `Table` that handles cards and dice."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any, overload

from mentalcards import language as lang
from mentalcards.errors import Refusal
from mentalcards.language import Card
from mentalcards.rules.engine.cards.effects import Shuffled
from mentalcards.rules.engine.cards.layout import STANDARD_52, Spot
from mentalcards.rules.engine.dice import Dice
from mentalcards.rules.engine.plan import Names, Plan
from mentalcards.rules.moves import Player, SecretList
from mentalcards.rules.view import Announcement, Display


class Pile(Sequence[Card]):
    """A pile or a hand, top card first. It is live: it always shows the cards that lie there now."""

    def __init__(self, plan: Plan, name: str, owner: Player | None) -> None:
        self._plan, self.name, self.owner = plan, name, owner

    @property
    def _cards(self) -> tuple[Card, ...]:
        return self._plan.layout.piles.get(Spot(self.owner.seat if self.owner else None, self.name), ())

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)

    def top(self, count: int = 1) -> tuple[Card, ...]:
        """The first `count` cards, which must be there."""
        if not 0 <= count <= len(self):
            raise Refusal("no_cards", f"{self.name} holds {len(self)} cards, not {count}")
        return self[:count]


class Dealer:
    def __init__(
        self,
        plan: Plan,
        names: Names,
        number: int,
        standings: Mapping[Player, int],
        options: Mapping[str, Any],
        memory: Mapping[str, Any],
    ) -> None:
        self._plan, self._names = plan, names
        self.number = number
        """This deal's number, from 1."""
        self.players = tuple(sorted(standings))
        """Those dealt in."""
        self.out = tuple(sorted(plan.company.out))
        """Those who are seated, and not dealt in: absent, sitting out or eliminated."""
        self.standings = {**standings, **plan.company.out}
        self.properties = {player: dict(plan.company.properties.get(player, {})) for player in self.standings}
        """What each player had set for itself, with `Peer.set_properties`, as this deal began."""
        self.seconds = plan.company.seconds
        """The table's time of play before this deal, as the players agreed it."""
        self.options = dict(options)
        # A copy, because a deal may be started again: when a player joins, or vanishes.
        self.memory = deepcopy(dict(memory))
        """What the last finished deal's `Result` left for this one."""
        self.display = Display()
        self.stakes: dict[Player, int] = {}
        """What each player forfeits to the others in it by vanishing now."""
        self.cheap: dict[Player, int | None] = {}
        """How much a clock alone may cost each player, in all its absences. To lose more, people must decide.

        None is for a player whom no clock may leave out. A player who is not listed is left out by the clock only
        while it has no part in a deal.
        """
        self.done: set[Player] = set()
        """Those whose own moves and cards have fixed their result, as by a fold. An absence costs them nothing."""

    @property
    def absent(self) -> tuple[Player, ...]:
        """The players who have vanished in this deal."""
        return self._plan.company.named(self._plan.company.absent)

    def first_seat(self, player: Player) -> int:
        """The seat that a player first had. Whoever leaves and joins again has a new seat, and its old standing."""
        return self._plan.company.first_seats.get(player, player.seat)

    def is_lost(self, card: Card) -> bool:
        """Whether the card can never open, for want of the key of a player who is absent or excused."""
        return self._plan.company.is_lost(card)

    async def settle(self) -> None:
        """Wait until all that was asked for has been done, so that `Lost` can undo none of it."""
        await self._plan.settle()

    def pile(self, name: str) -> Pile:
        """The pile of this name on the table. It need not hold a card yet."""
        return Pile(self._plan, name, None)

    def hand(self, player: Player, name: str = "hand") -> Pile:
        """One of a player's piles. Lying there does not show a card to that player: `give` and `deal` do."""
        return Pile(self._plan, name, player)

    def is_open(self, card: Card) -> bool:
        """Whether everyone sees the card."""
        return self._plan.layout.cards[card].open

    def sees(self, player: Player, card: Card) -> bool:
        """Whether the card is open, or has been shown to this player."""
        return self.is_open(card) or player.seat in self._plan.layout.cards[card].viewers

    def announce(self, text: str, cards: Iterable[Card] = (), **data: Any) -> None:
        """Tell the table what happened. Each seat also gets the names of those `cards` that it may see.

        Interfaces draw the standard cards that the data `faces` lists, in the text's order: `faces=["Th", "As"]`.
        """
        self._plan.announce(Announcement(text, deepcopy(data), tuple(cards)))

    async def add_cards(self, names: Iterable[str], to: Pile | None = None) -> Pile:
        """Add publicly named cards, face up, under the pile `to` (by default "deck"), and return that pile."""
        to = self.pile("deck") if to is None else to
        name_list: lang.NameList = tuple(names)
        if name_list == STANDARD_52:
            name_list = (lang.Decks(1),)
        if name_list:
            await self._plan.add(lang.AddCards((lang.ALL,), name_list, to.owner.seat if to.owner else None, to.name))
        return to

    async def add_secret_cards(self, names: SecretList, to: str) -> Pile:
        """Add cards that only their owner can name, in the list's order, under the owner's hand `to`."""
        if names.count:
            await self._plan.add(lang.AddDeck(names.label, names.count, names.owner.seat, to))
        return self.hand(names.owner, to)

    async def reveal_list(self, names: SecretList) -> tuple[str, ...]:
        """Have a secret list shown, and checked against the cards last added from it."""
        return (await self._plan.settle(lang.OpenDeck(names.label))).lists[0] if names.count else ()

    @overload
    async def shuffle(self, cards: Pile, by: Iterable[Player] | None = None) -> Pile: ...
    @overload
    async def shuffle(self, cards: Iterable[Card], by: Iterable[Player] | None = None) -> Sequence[Card]: ...
    async def shuffle(self, cards: Iterable[Card], by: Iterable[Player] | None = None) -> Sequence[Card]:
        """Replace any cards by new hidden ones, in the same places. Return the pile, or else the new cards.

        Everyone who is neither absent nor excused takes part. Open cards may be shuffled `by` fewer, if nobody else
        has a stake in them: only those can then be dealt one face down.
        """
        old, thin = tuple(cards), by is not None and self._plan.company.may_thin
        shufflers = tuple(sorted(player.seat for player in by or ())) if thin else (lang.ALL,)
        effects = await self._plan.add(lang.Shuffle(shufflers, old)) if old else []
        new = next((effect.stages[-1] for effect in effects if isinstance(effect, Shuffled)), ())
        return cards if isinstance(cards, Pile) else new

    async def move(self, cards: Iterable[Card], to: Pile, position: int | None = None) -> None:
        """Move cards unseen, in their order: under `to`, or to a `position` in it, where 0 is the top."""
        if moved := tuple(cards):
            await self._plan.add(_move(moved, to, (), position))

    async def give(self, cards: Iterable[Card], to: Player, hand: str = "hand", *, face_up: bool = False) -> None:
        """Move cards into a player's hand, and show them to that player, or if `face_up` to everyone."""
        if given := tuple(cards):
            await self._plan.add(_move(given, self.hand(to, hand), (lang.ALL if face_up else to.seat,), None))

    async def deal(
        self, deck: Pile, to: Iterable[Player], count: int = 1, hand: str = "hand", *, face_up: bool = False
    ) -> dict[Player, Pile]:
        """Give each player in turn the top `count` cards of `deck`. Return their hands."""
        hands = {player: self.hand(player, hand) for player in to}
        for player in hands:
            await self.give(deck.top(count), player, hand, face_up=face_up)
        return hands

    async def show(self, cards: Iterable[Card], *to: Player) -> None:
        """Let these players, and nobody else, see cards where they lie."""
        unseen = tuple(card for card in cards if not all(self.sees(player, card) for player in to))
        if unseen:
            await self._plan.add(lang.Unlock(unseen, tuple(player.seat for player in to)))

    async def reveal(self, cards: Iterable[Card]) -> list[str]:
        """Open cards to everyone, and return their names. A card that its secret deck left nameless stops the table."""
        wanted = tuple(cards)
        if hidden := tuple(card for card in wanted if not self.is_open(card)):
            await self._plan.add(lang.Unlock(hidden, (lang.ALL,)))
        if any(card not in self._names for card in wanted):
            await self._plan.settle()
        return [self._names[card] for card in wanted]

    async def remove(self, cards: Iterable[Card]) -> None:
        """Take cards out of play for good. A hidden one can never be opened afterwards."""
        if removed := tuple(cards):
            await self._plan.add(lang.RemoveCards(removed))

    async def roll(self, sides: int = 6) -> int:
        """A fair die: 1 to `sides`."""
        return (await self._plan.settle(lang.Toss(sides))).numbers[0] + 1

    async def roll_dice(self, count: int, sides: int = 6) -> list[int]:
        """Several fair dice that everyone sees, in one step."""
        return [die + 1 for die in await self._plan.roll(Dice(count, sides))]

    async def flip(self) -> bool:
        """A fair coin."""
        return await self.roll(2) == 2


def _move(cards: lang.CardList, to: Pile, unlock_to: lang.PersonList, position: int | None) -> lang.Draw | lang.Put:
    if to.owner:
        return lang.Draw(cards, to.owner.seat, to.name, unlock_to, position)
    return lang.Put(cards, to.name, unlock_to, position)
