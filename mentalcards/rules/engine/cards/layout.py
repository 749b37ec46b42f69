"""Where every card lies and who may see it. Public, and free of cryptography.

Applying a command is also the check that it is possible: "may I?" is answered by doing it on a copy.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple, TypeAlias, TypeVar

from mentalcards import language as lang
from mentalcards import limits
from mentalcards.errors import Refusal
from mentalcards.language import Card, Person
from mentalcards.language.blind import EQUALITIES_PER_TEST, TESTS_PER_COUNT, Arrange, Count, Test
from mentalcards.rules.engine.cards.effects import (
    Added,
    Arranged,
    Counted,
    Effect,
    Released,
    Relocked,
    Removed,
    Shuffled,
    Sifted,
    Stocked,
    Unlocked,
)
from mentalcards.rules.facts import cards_of

STANDARD_52: Final = tuple(rank + suit for suit in "cdhs" for rank in "23456789TJQKA")


class Spot(NamedTuple):
    """A pile on the table (no owner), or one of a player's hands."""

    owner: Person | None
    name: str


class CardState(NamedTuple):
    spot: Spot
    open: bool
    viewers: frozenset[Person] = frozenset()
    secret_deck: str | None = None
    """The secret deck that a hidden card may have come from."""
    salted: bool = False
    """Whether its face may be a secret deck's, which stays so when it opens. No public name matches such a face."""
    held_by: frozenset[Person] = frozenset()
    """Those who saw a hidden card in a hand of theirs, from which it has since moved."""


CardCommand: TypeAlias = (
    lang.AddCards
    | lang.AddDeck
    | lang.RemoveCards
    | lang.Shuffle
    | lang.Unlock
    | lang.Draw
    | lang.Put
    | Arrange
    | Count
    | lang.Release
    | lang.Relock
    | lang.Sift
)
_Item = TypeVar("_Item")


class Layout:
    def __init__(self, next_card: int = 1) -> None:
        self.piles: dict[Spot, tuple[Card, ...]] = {}
        """Top card first. An empty pile has no entry."""
        self.cards: dict[Card, CardState] = {}
        self.next_card = next_card
        self.stocks: dict[str, Stocked] = {}
        """The latest secret deck of each label."""
        self._added = 0
        self._opened_salted: frozenset[Card] = frozenset()
        """In play or not."""

    def copy(self) -> "Layout":
        other = Layout(self.next_card)
        other.piles, other.cards, other._added = dict(self.piles), dict(self.cards), self._added
        other.stocks, other._opened_salted = dict(self.stocks), self._opened_salted
        return other

    def resolve(self, card_list: lang.CardList) -> tuple[Card, ...]:
        found: list[Card] = []
        for item in card_list:
            match item:
                case int():
                    if item not in self.cards:
                        raise Refusal("no_such_card", f"card {item:X} is not in play")
                    found.append(item)
                case lang.All():
                    found += sorted(self.cards)
                case lang.AllOn(pile):
                    found += self.piles.get(Spot(None, pile), ())
                case lang.AllIn(person, hand):
                    found += self.piles.get(Spot(person, hand), ())
            if len(found) > len(self.cards):
                break
        if not found:
            raise Refusal("no_cards", "the list holds no card")
        return _distinct(found, "card")

    def seen_by(self, person: Person) -> frozenset[Card]:
        """The hidden cards of which this player is a viewer."""
        return frozenset(card for card, state in self.cards.items() if person in state.viewers)

    def hidden_cards_of(self, person: Person) -> set[Card]:
        """Those in its hands, and those of its secret decks wherever they lie."""
        decks = {label for label, stock in self.stocks.items() if stock.owner == person}
        hidden = ((card, state) for card, state in self.cards.items() if not state.open)
        return {card for card, state in hidden if state.spot.owner == person or state.secret_deck in decks}

    def apply(
        self, command: CardCommand, seats: Sequence[Person], lockers: Sequence[Person] | None = None
    ) -> list[Effect]:
        """Carry `command` out and say what cryptography it calls for. After a `Refusal` this layout is unusable.

        Every seat takes part in a shuffle, unless `lockers` is given: then any two or more of those may.
        """
        match command:
            case lang.AddCards(ids, name_list, owner, pile):
                names = _expand(name_list)
                cards = self._add(len(names), CardState(_spot(owner, pile, seats), open=True))
                if ids not in (cards, (lang.ALL,)):
                    raise Refusal("bad_card_ids", f"new cards take the next unused IDs, from {cards[0]:X}")
                return [Added(cards, names)]
            case lang.AddDeck(deck, count, owner, pile):
                _check_shuffle_size(count)
                state = CardState(_spot(owner, pile, seats), False, frozenset({owner}), deck, salted=True)
                self.stocks[deck] = Stocked(self._add(count, state), deck, owner)
                return [self.stocks[deck]]
            case lang.RemoveCards(card_list):
                return self._remove(self.resolve(card_list))
            case lang.Shuffle(by, card_list):
                return [self._shuffle(self.resolve(card_list), persons(by, lockers or seats), seats, lockers)]
            case Arrange(card_list, person, among):
                return [self._arrange(self.resolve(card_list), _seated(person, seats), _seats(among, seats))]
            case Count(tests, to, among):
                told = None if to == (lang.ALL,) else persons(to, seats)
                return [Counted(tests, told, self._weigh(tests), _seats(among, seats))]
            case lang.Release(person):
                return [self._release(_seated(person, seats))]
            case lang.Relock(card_list, person, among, restock):
                cards = self.resolve(card_list) if card_list or not restock else ()
                relocked = self._relock(cards, _seated(person, seats), _seats(among, seats))
                return [self._restock(relocked, restock) if restock else relocked]
            case lang.Sift(card_list, against, among):
                return [self._sift(self.resolve(card_list), self.resolve(against), _seats(among, seats))]
            case lang.Unlock(card_list, to):
                return self._unlock(self.resolve(card_list), to, seats)
            case lang.Draw() | lang.Put():
                cards = self.resolve(command.cards)
                spot = _spot(command.by if isinstance(command, lang.Draw) else None, command.into, seats)
                self._move(cards, spot, command.position)
                return self._unlock(cards, command.unlock_to, seats)

    def _new_ids(self, count: int) -> tuple[Card, ...]:
        self.next_card += count
        return tuple(map(Card, range(self.next_card - count, self.next_card)))

    def _add(self, count: int, state: CardState) -> tuple[Card, ...]:
        if count == 0:
            raise Refusal("no_cards", "there is no card to add")
        _check_in_play(len(self.cards) + count)
        self._added += count
        if self._added > limits.CARDS_ADDED_PER_DEAL:
            raise Refusal("too_many_cards", f"at most {limits.CARDS_ADDED_PER_DEAL:,} cards may be added in one deal")
        cards = self._new_ids(count)
        self.cards.update(dict.fromkeys(cards, state))
        self.piles[state.spot] = self.piles.get(state.spot, ()) + cards
        return cards

    def _lift(self, cards: Sequence[Card]) -> None:
        lifted = set(cards)
        for spot in {self.cards[card].spot for card in cards}:
            self.piles[spot] = tuple(card for card in self.piles[spot] if card not in lifted)
            if not self.piles[spot]:
                del self.piles[spot]

    def _remove(self, cards: Sequence[Card]) -> list[Effect]:
        self._lift(cards)
        states = [(card, self.cards.pop(card)) for card in cards]
        known_to = tuple(
            (card, state.viewers if state.spot.owner is None else state.viewers & {state.spot.owner})
            for card, state in states
            if not state.open
        )
        return [Removed(known_to)] if known_to else []

    def _move(self, cards: tuple[Card, ...], spot: Spot, position: int | None) -> None:
        self._lift(cards)
        rest = self.piles.get(spot, ())
        at = len(rest) if position is None else position
        if not 0 <= at <= len(rest):
            raise Refusal("bad_position", f"the pile has no position {at}")
        self.piles[spot] = rest[:at] + cards + rest[at:]
        for card in cards:
            state = self.cards[card]
            held_by = state.held_by | {state.spot.owner} if state.spot.owner in state.viewers else state.held_by
            self.cards[card] = state._replace(spot=spot, held_by=held_by)

    def _shuffle(
        self, old: tuple[Card, ...], by: tuple[Person, ...], seats: Sequence[Person], lockers: Sequence[Person] | None
    ) -> Shuffled:
        _check_shuffle_size(len(old))
        if len(by) < (min(2, len(lockers)) if lockers else len(seats)):
            raise Refusal("shuffle_leaves_out_player", "every player must take part in a shuffle")
        stages = (old, *(self._new_ids(len(old)) for _ in by))
        self._replace(old, stages[-1], frozenset())
        return Shuffled(by, stages)

    def _arrange(self, old: tuple[Card, ...], by: Person, among: tuple[Person, ...]) -> Arranged:
        _check_shuffle_size(len(old))
        # The arranger knows which new card is which old one, and becomes the viewer of all.
        if not all(self.cards[card].open or by in self.cards[card].viewers for card in old):
            raise Refusal("not_your_card", "a player arranges only cards that it has seen")
        new, of_open_cards = self._new_ids(len(old)), all(self.cards[card].open for card in old)
        self._replace(old, new, frozenset({by}))
        return Arranged(by, old, new, among, of_open_cards)

    def _release(self, seat: Person) -> Released:
        # With its key published, the others together could open them.
        if self.hidden_cards_of(seat):
            raise Refusal("cards_left", "a player's hidden cards open or leave play before it is released")
        hidden = tuple(sorted(card for card, state in self.cards.items() if not state.open))
        return Released(seat, hidden, tuple(self.cards[card].viewers for card in hidden))

    def _relock(self, cards: tuple[Card, ...], by: Person, among: tuple[Person, ...]) -> Relocked:
        # Without its own lock on them, the others together could open the cards.
        if by not in among or not all(by in self.cards[card].viewers for card in cards):
            raise Refusal(
                "not_your_card", "a player relocks only hidden cards that it sees, and under its own lock too"
            )
        for card in cards:
            self.cards[card] = self.cards[card]._replace(viewers=self.cards[card].viewers.intersection(among))
        seen = {seat: tuple(card for card in cards if seat in self.cards[card].viewers) for seat in among}
        return Relocked(by, among, cards, tuple(Unlocked(its, seat) for seat, its in seen.items() if its))

    def _restock(self, relocked: Relocked, restock: lang.Restock) -> Relocked:
        stock, plus, minus = None, _distinct(restock.plus, "card"), _distinct(restock.minus, "card")
        if restock.deck is not None and (not (stock := self.stocks.get(restock.deck)) or stock.owner != relocked.by):
            raise Refusal("no_such_deck", "that player has added no such secret deck in this deal")
        if len(stock.cards if stock else ()) + len(plus) != len(relocked.cards) + len(minus) + restock.count:
            raise Refusal("bad_restock", "a restock makes as many cards as it takes")
        salted = stock is not None or not self._opened_salted.isdisjoint(plus)
        state = CardState(_spot(None, restock.to, ()), False, frozenset(), restock.deck, salted)
        return replace(relocked, rest=self._add(restock.count, state), stock=stock, plus=plus, minus=minus)

    def _sift(self, cards: tuple[Card, ...], against: tuple[Card, ...], among: tuple[Person, ...]) -> Sifted:
        _check_shuffle_size(max(len(cards), len(against)))
        if any(self.cards[card].open or self.cards[card].salted for card in _distinct(cards + against, "card")):
            raise Refusal("mixed_secret_decks", "only hidden cards that are from no secret deck can be sifted")
        return Sifted(cards, against, among)

    def _replace(self, old: tuple[Card, ...], new: tuple[Card, ...], viewers: frozenset[Person]) -> None:
        decks = {self.cards[card].secret_deck for card in old} - {None}
        if len(decks) > 1:
            raise Refusal("mixed_secret_decks", "a shuffle may hold hidden cards of one secret deck at most")
        deck, salted = next(iter(decks), None), any(self.cards[card].salted for card in old)
        # The n-th new card takes the place of the n-th old one, so no ID or position says where a card went.
        successor = dict(zip(old, new, strict=True))
        for spot in {self.cards[card].spot for card in old}:
            self.piles[spot] = tuple(successor.get(card, card) for card in self.piles[spot])
        for card, follower in successor.items():
            self.cards[follower] = CardState(self.cards.pop(card).spot, False, viewers, deck, salted)

    def _weigh(self, tests: Sequence[Test]) -> int:
        if len(tests) > TESTS_PER_COUNT or not all(0 < len(test) <= EQUALITIES_PER_TEST for test in tests):
            raise Refusal(
                "too_many_cards",
                f"a count has up to {TESTS_PER_COUNT:,} tests, of 1 to {EQUALITIES_PER_TEST} equalities",
            )
        for card in self.resolve(cards_of(tests)) if tests else ():
            if self.cards[card].salted and not self.cards[card].open:
                raise Refusal("mixed_secret_decks", "a hidden card that may be from a secret deck cannot be tested")
        names = [other for test in tests for _, other in test if isinstance(other, str)]
        for name in set(names):
            check_card_name(name)
        return 16 * sum(map(len, tests)) + sum(len(name.encode(errors="replace")) for name in names)

    def _unlock(self, cards: Sequence[Card], to: lang.PersonList, seats: Sequence[Person]) -> list[Effect]:
        hidden = tuple(card for card in cards if not self.cards[card].open)
        # Only `All` makes a card public. A list that names every seat still keeps it from spectators.
        if to == (lang.ALL,):
            for card in hidden:
                self.cards[card] = CardState(self.cards[card].spot, open=True, salted=self.cards[card].salted)
            if salted := [card for card in hidden if self.cards[card].salted]:
                self._opened_salted = self._opened_salted.union(salted)
            return [Unlocked(hidden, None)] if hidden else []
        effects: list[Effect] = []
        for person in persons(to, seats):
            unseen = tuple(card for card in hidden if person not in self.cards[card].viewers)
            for card in unseen:
                self.cards[card] = self.cards[card]._replace(viewers=self.cards[card].viewers | {person})
            effects += [Unlocked(unseen, person)] if unseen else []
        return effects


def persons(person_list: lang.PersonList, seats: Sequence[Person]) -> tuple[Person, ...]:
    found: list[Person] = []
    for item in person_list[: len(seats) + 1]:
        found += seats if isinstance(item, lang.All) else [_seated(item, seats)]
    return _distinct(found, "player")


def check_card_name(name: str) -> None:
    if not 0 < len(name.encode(errors="replace")) <= limits.CARD_NAME_BYTES:
        raise Refusal("bad_card_name", f"a card's name takes 1 to {limits.CARD_NAME_BYTES} bytes: {name[:40]!r}")


def _seats(among: Sequence[Person], seats: Sequence[Person]) -> tuple[Person, ...]:
    return tuple(sorted(persons(tuple(among), seats)))


def _seated(person: Person, seats: Sequence[Person]) -> Person:
    if person not in seats:
        raise Refusal("no_such_player", f"nobody has seat {person}")
    return person


def _spot(owner: Person | None, name: str, seats: Sequence[Person]) -> Spot:
    if len(name) > limits.NAME_CHARACTERS:
        raise Refusal("too_long", f"a pile's name has at most {limits.NAME_CHARACTERS} characters")
    return Spot(None if owner is None else _seated(owner, seats), name)


def _distinct(items: Sequence[_Item], noun: str) -> tuple[_Item, ...]:
    if len(set(items)) != len(items):
        raise Refusal(f"repeated_{noun}", f"the list holds a {noun} twice")
    return tuple(items)


def _expand(name_list: Iterable[str | lang.Decks]) -> tuple[str, ...]:
    names: list[str] = []
    for item in name_list:
        if isinstance(item, lang.Decks):
            _check_in_play(len(names) + item.count * len(STANDARD_52))
            names += STANDARD_52 * item.count
        else:
            check_card_name(item)
            names.append(item)
    return tuple(names)


def _check_in_play(count: int) -> None:
    if count > limits.CARDS_IN_PLAY:
        raise Refusal("too_many_cards", f"at most {limits.CARDS_IN_PLAY:,} cards may be in play at once")


def _check_shuffle_size(count: int) -> None:
    if count > limits.CARDS_PER_SHUFFLE:
        raise Refusal("too_many_cards", f"a shuffle or secret deck holds at most {limits.CARDS_PER_SHUFFLE:,} cards")
