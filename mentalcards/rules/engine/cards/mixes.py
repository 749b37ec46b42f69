"""What the hidden cards could be, from public facts alone. A lost deck is rebuilt from this."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from mentalcards.language import Card, Person
from mentalcards.rules.engine.cards.effects import Arranged, Effect, Removed, Shuffled, Stocked, Unlocked


@dataclass(eq=False)
class Mix:
    """Cards that have been shuffled together, even in part.

    Their faces are among those of its secret decks and of the open cards that went in, less those that came out.
    """

    stocks: list[Stocked] = field(default_factory=list)
    went_in: set[Card] = field(default_factory=set)
    came_out: set[Card] = field(default_factory=set)
    discarded_by: set[Person] = field(default_factory=set)
    """Those who saw one of its cards leave play hidden, and would see it come back from a rebuilt deck."""

    @property
    def plus(self) -> tuple[Card, ...]:
        return tuple(sorted(self.went_in - self.came_out))

    @property
    def minus(self) -> tuple[Card, ...]:
        return tuple(sorted(self.came_out - self.went_in))


class Mixes:
    def __init__(self) -> None:
        self.of: dict[Card, Mix] = {}
        """For each hidden card."""

    def note(self, effects: Iterable[Effect]) -> None:
        """Of a step that has been carried out."""
        for effect in effects:
            match effect:
                case Stocked(cards):
                    self.of |= dict.fromkeys(cards, Mix([effect]))
                case Shuffled(_, (old, *_, new)) | Arranged(_, old, new):
                    self.of |= dict.fromkeys(new, self._merge(old))
                case Unlocked(cards, None):
                    for card in self.of.keys() & cards:
                        self.of.pop(card).came_out.add(card)
                case Removed(known_to):
                    for card, seats in known_to:
                        self.of.pop(card, Mix()).discarded_by |= seats

    def _merge(self, cards: tuple[Card, ...]) -> Mix:
        opened = [card for card in cards if card not in self.of]
        mix, *others = dict.fromkeys(self.of.pop(card) for card in cards if card in self.of) or [Mix()]
        mix.went_in.update(opened)
        for other in others:
            mix.stocks += other.stocks
            mix.went_in |= other.went_in
            mix.came_out |= other.came_out
            mix.discarded_by |= other.discarded_by
        if others:
            self.of = {card: mix if its in others else its for card, its in self.of.items()}
        return mix
