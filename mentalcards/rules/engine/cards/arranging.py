"""The order in which a player's seat arranges its cards. It is the player's secret, and no line carries it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from mentalcards.language import Card
from mentalcards.rules.engine.cards.effects import Arranged
from mentalcards.rules.facts import Assertion, card_names
from mentalcards.rules.moves import Move, Player
from mentalcards.rules.questions import Question

Witness: TypeAlias = tuple[str, ...] | Card
"""What a seat puts first without asking its player: one card of these names, or every card like this one."""


@dataclass(frozen=True, eq=False)
class SecretQuestion(Question):
    """The answer picks the cards that come first in an arrangement, and goes no further than the player's seat."""

    arrangements: Mapping[Player, Arranged] = field(default_factory=dict)
    assertions: Mapping[Player, Sequence[Assertion]] = field(default_factory=dict)

    @property
    def rests_on_hidden_cards(self) -> bool:
        return True

    def picks(self, move: Move, known: Mapping[Card, str]) -> tuple[Card, ...]:
        """The old cards that a move, as it was read, puts first."""
        (value,) = move.args
        if isinstance(value, tuple):
            return value
        return (next(card for card in self.arrangements[move.player].old if (known[card],) == card_names(value)),)

    def rehearse(self, player: Player, move: Move, known: Mapping[Card, str], label: str = "") -> Move:
        read = super().rehearse(player, move, known, label)
        picked = zip(self.arrangements[player].new, self.picks(read, known), strict=False)
        names = {**known, **{new: known[old] for new, old in picked}}
        for assertion in self.assertions[player]:
            assertion.check(names)
        return read


def ordered(mixed: Sequence[Card], known: Mapping[Card, str], picks: Sequence[Card], witness: Witness) -> list[Card]:
    """`picks`, or else the `witness`, and then the rest of the randomly `mixed` cards."""
    if isinstance(witness, tuple):
        first = list(picks) or [card for card in mixed if known[card] in witness][:1]
    else:
        first = [card for card in mixed if known[card] == known[witness]]
    return first + [card for card in mixed if card not in first]
