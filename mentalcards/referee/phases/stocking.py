"""The owner of a secret deck brings it to the table, and may later show its list."""

from collections.abc import Sequence

from mentalcards import language as lang
from mentalcards.crypto.commitments import SALT_BYTES
from mentalcards.crypto.decks import BuiltDeck, build_deck, check_deck
from mentalcards.crypto.locks import Pair
from mentalcards.errors import Violation
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.base import Phase, only
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.effects import Stocked
from mentalcards.rules.engine.cards.layout import check_card_name


class Stocking(Phase[BuiltDeck]):
    activity, word = "adding a secret deck", "secret deck"

    def __init__(self, state: State, effect: Stocked) -> None:
        super().__init__(state, [effect.owner])
        self.effect = effect

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> BuiltDeck:
        stock = only(messages, lang.Stock)
        if len(stock.pairs) != len(self.effect.cards):
            raise Violation(
                "wrong_deck_size", f"a secret deck of {len(self.effect.cards)} cards was due, not of {len(stock.pairs)}"
            )
        deck = BuiltDeck([Pair.decode(pair) for pair in stock.pairs], stock.boxes)
        check_deck(self.state.context(line.seat), deck, stock.proof)
        return deck


class Listing(Phase[tuple[str, ...]]):
    activity, word = "showing a deck list", "deck list"

    def __init__(self, state: State, label: str) -> None:
        self.label, self.deck = label, state.commitments.secret_decks[label]
        super().__init__(state, [self.deck.owner])

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> tuple[str, ...]:
        shown = only(messages, lang.Disclose)
        if len(shown.values) != self.deck.size:
            raise Violation(
                "false_deck_list", f"the list shown has {len(shown.values)} cards, and the deck had {self.deck.size}"
            )
        if len(shown.salt) != SALT_BYTES:
            raise Violation("false_deck_list", f"a deck's salt takes {SALT_BYTES} bytes")
        for name in shown.values:
            check_card_name(name)
        if build_deck(shown.values, shown.salt, self.deck.joint_lock).digest() != self.deck.digest:
            raise Violation("false_deck_list", "the list shown is not the secret deck that was played")
        return shown.values
