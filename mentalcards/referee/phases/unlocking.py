"""All the keys that one step calls for: a line from each player who owes any that the history does not hold."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from mentalcards import language as lang
from mentalcards.crypto.group import Point, add, decode_point
from mentalcards.crypto.locks import Pair
from mentalcards.crypto.proofs.keys import check_open_keys, check_opened_alone, check_sealed_keys
from mentalcards.errors import Violation
from mentalcards.language import Card, Person
from mentalcards.referee.cards.custody import keys_for
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.base import Phase, expect
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.effects import Unlocked
from mentalcards.rules.engine.cards.keyring import Keyring


class Batch(NamedTuple):
    """The keys of one message: published, published by a viewer for all the others too, or sealed to a seat."""

    to: Literal["all", "all, alone"] | Person
    cards: tuple[Card, ...]


class Unlocking(Phase[list[Sequence[Point] | Sequence[Pair]]]):
    activity, word = "unlocking cards", "keys"

    def __init__(
        self,
        state: State,
        effects: Iterable[Unlocked],
        pairs: Mapping[Card, Pair] | None = None,
        hands: Mapping[Card, Person | None] | None = None,
        among: Iterable[Person] = (),
    ) -> None:
        """`pairs` are not those of cards in play, and are locked by `among`. `hands` says who should open each card."""
        super().__init__(state, ())
        self.wanted: dict[Person | None, list[Card]] = {}
        for effect in effects:
            self.wanted.setdefault(effect.to, []).extend(effect.cards)
        custody, holders = state.deal.custody, frozenset(among)
        self.pairs = custody.pairs if pairs is None else pairs
        self.rings = custody.keyrings if pairs is None else {card: Keyring(holders) for card in pairs}
        self._hands = hands or {}
        self._plan()

    def reopen(self) -> None:
        """A viewer who was to open a card may be gone, so whoever has spoken may have to speak again."""
        super().reopen()
        self.cited = {}
        self._plan()

    def pairs_of(self, batch: Batch) -> list[Pair]:
        return [self.pairs[card] for card in batch.cards]

    def masks_of(self, batch: Batch, viewer: Person) -> list[Point]:
        return [add(*(key.a for key in self.keys_for(viewer, card))) for card in batch.cards]

    def keys_for(self, viewer: Person, card: Card) -> list[Pair]:
        return keys_for(viewer, self.rings[card])

    @property
    def open(self) -> dict[Card, list[Point]]:
        """Once it is complete: what to take from each card that opens."""
        return {card: self._open_keys(card) for card in self.wanted.get(None, ())}

    @property
    def sealed(self) -> dict[tuple[Person, Card], list[Pair]]:
        """Once it is complete: the keys for each new viewer of each card."""
        shown = ((to, card) for to, cards in self.wanted.items() if to is not None for card in cards)
        return {(to, card): self.keys_for(to, card) for to, card in shown}

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> list[Sequence[Point] | Sequence[Pair]]:
        batches = self.batches[line.seat]
        if len(messages) != len(batches):
            raise Violation("wrong_keys", f"{len(batches)} batches of keys were due, not {len(messages)}")
        return [self._judge(line.seat, batch, message) for batch, message in zip(batches, messages, strict=True)]

    def take(self, line: Line, said: list[Sequence[Point] | Sequence[Pair]]) -> None:
        super().take(line, said)
        for (to, cards), keys in zip(self.batches[line.seat], said, strict=True):
            for ring, key in zip((self.rings[card] for card in cards), keys, strict=True):
                if to == "all":
                    ring.open[line.seat] = key
                elif to == "all, alone":
                    ring.opened_by = line.seat, key
                else:
                    ring.sealed.setdefault(to, {})[line.seat] = key
        self.state.checked["key_proofs"] += len(said)

    def _plan(self) -> None:
        owed: dict[Person, dict[Literal["all", "all, alone"] | Person, list[Card]]] = {}
        for card in self.wanted.get(None, ()):
            opener = self._opener(card)
            for giver in self._publishers(card) if opener is None else [opener]:
                owed.setdefault(giver, {"all": [], "all, alone": []})["all" if opener is None else "all, alone"] += [
                    card
                ]
        for to in sorted(seat for seat in self.wanted if seat is not None):
            for card in self.wanted[to]:
                for giver in self.rings[card].owing(to):
                    owed.setdefault(giver, {}).setdefault(to, []).append(card)
        self.batches = {
            giver: [Batch(to, tuple(cards)) for to, cards in owed[giver].items() if cards] for giver in sorted(owed)
        }
        self.speakers = tuple(self.batches)

    def _publishers(self, card: Card) -> Collection[Person]:
        return self.rings[card].owing(None)

    def _opener(self, card: Card) -> Person | None:
        state = self.state
        able = self.rings[card].openers(state.deal.company.present) if state.protocol.lets_seats_go_out else []
        return self._hands[card] if self._hands.get(card) in able else next(iter(able), None)

    def _open_keys(self, card: Card) -> list[Point]:
        ring = self.rings[card]
        if not ring.opened_by:
            return list(ring.open.values())
        viewer, key = ring.opened_by
        return [key, *(pair.b for pair in self.keys_for(viewer, card))]

    def _judge(self, seat: Person, batch: Batch, message: lang.Message) -> Sequence[Point] | Sequence[Pair]:
        context, locks, pairs = self.state.context(seat), self.state.seating.members[seat].locks, self.pairs_of(batch)
        if isinstance(batch.to, str):
            reveal = expect(message, lang.Reveal)
            points = [decode_point(value) for value in _values(() if reveal.rules else reveal.keys, batch.cards)]
            if batch.to == "all":
                check_open_keys(context, locks.lock, pairs, points, reveal.proof or b"")
            else:
                check_opened_alone(context, locks, pairs, self.masks_of(batch, seat), points, reveal.proof or b"")
            return points
        private = expect(message, lang.Private)
        keys = [each.key for each in private.statements if isinstance(each, lang.RevealKey)]
        if private.to != batch.to or len(keys) != len(private.statements):
            raise Violation("wrong_keys", f"keys sealed to seat {batch.to} were due")
        sealed = [Pair.decode(value) for value in _values(keys, batch.cards)]
        seal = self.state.seating.members[batch.to].locks.seal
        check_sealed_keys(context, locks.lock, seal, pairs, sealed, private.proof or b"")
        return sealed


class Publishing(Unlocking):
    """One player alone publishes its keys, for those of some cards that it has a lock on."""

    def __init__(self, state: State, seat: Person, cards: Iterable[Card]) -> None:
        self._seat = seat
        super().__init__(state, [Unlocked(tuple(cards), None)])

    def _publishers(self, card: Card) -> Collection[Person]:
        return self.rings[card].owing(None) & {self._seat}

    def _opener(self, card: Card) -> None:
        return None


class Excusing(Publishing):
    """A player who has folded publishes its keys for the cards to come. If it vanishes first, its fold stands."""

    needs_everyone = False

    def __init__(self, state: State, seat: Person, cards: Iterable[object]) -> None:
        layout = state.deal.layout
        # Only a card that nobody has seen: a key for any other could help to open a hand.
        stock = (card for card in dict.fromkeys(cards) if isinstance(card, int) and card in state.deal.custody.keyrings)
        super().__init__(state, seat, (Card(card) for card in stock if not layout.cards[Card(card)].viewers))


def _values(keys: Sequence[lang.Key], cards: Sequence[Card]) -> list[bytes]:
    if [(key.old, key.new) for key in keys] != [(card, card) for card in cards]:
        raise Violation("wrong_keys", "the keys are not for the cards that were unlocked")
    return [key.value for key in keys]
