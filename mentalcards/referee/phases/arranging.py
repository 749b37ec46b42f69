"""Every arranger at once: a line from each, with a `Lock` for each of its arrangements."""

from collections.abc import Sequence
from functools import cached_property

from mentalcards import language as lang
from mentalcards.crypto.group import IDENTITY
from mentalcards.crypto.proofs.shuffle import check_shuffles
from mentalcards.errors import Violation
from mentalcards.language import Person
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.base import Phase
from mentalcards.referee.phases.shuffling import Locking, ShuffleTurn
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.arranging import SecretQuestion
from mentalcards.rules.engine.cards.effects import Arranged, Shuffled
from mentalcards.rules.engine.cards.layout import Layout


class Arranging(Phase[list[ShuffleTurn]]):
    activity, word = "arranging cards in secret", "secret choice"

    def __init__(self, state: State, effects: Sequence[Arranged]) -> None:
        super().__init__(state, sorted({effect.by for effect in effects}))
        pairs, question = state.deal.custody.pairs, state.question
        self.question = question if isinstance(question, SecretQuestion) else None
        """If there is one, each seat must first hear from its player."""
        self.among = effects[0].among or state.speakers
        self.turns = {
            each: Locking(state, Shuffled((each.by,), (each.old, each.new)), 0, [pairs[card] for card in each.old])
            for each in effects
        }
        """An arrangement is judged, and opened with the books, as a shuffle of one turn."""
        for turn in self.turns.values():
            turn.joint_lock = state.seating.lock_of(
                self.among
            )  # One player takes the turn, but the locks stay the same.

    @cached_property
    def layout_before(self) -> Layout:
        """What a player is shown meanwhile: it picks among the old cards, and the new ones do not exist yet."""
        deal = self.state.deal
        layout, old = (
            deal.layout.copy(),
            {new: old for each in self.turns for old, new in zip(each.old, each.new, strict=True)},
        )
        layout.piles = {spot: tuple(old.get(card, card) for card in cards) for spot, cards in layout.piles.items()}
        for new, card in old.items():
            layout.cards[card] = layout.cards.pop(new)._replace(open=card in deal.custody.names)
        return layout

    def reopen(self) -> None:
        super().reopen()
        for seat in self.speakers:
            for turn in self.turns_of(seat).values():
                turn.reopen()

    def turns_of(self, seat: Person) -> dict[Arranged, Locking]:
        return {effect: turn for effect, turn in self.turns.items() if effect.by == seat}

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> list[ShuffleTurn]:
        turns = self.turns_of(line.seat).values()
        if len(messages) != len(turns):
            raise Violation("wrong_message", f"{len(turns)} arrangements were due, not {len(messages)}")
        said = [turn.judge(line, [message]) for turn, message in zip(turns, messages, strict=True)]
        # Nobody else masks these cards, so the arranger could leave one under no lock, for all to read.
        if any(pair.a == IDENTITY for turn in said for pair in turn.new_pairs):
            raise Violation("false_shuffle", "an arranged card is under no lock")
        check_shuffles(*(turn.unchecked for turn in said))
        return said

    def take(self, line: Line, said: list[ShuffleTurn]) -> None:
        super().take(line, said)
        for turn, taken in zip(self.turns_of(line.seat).values(), said, strict=True):
            turn.take(line, taken)
