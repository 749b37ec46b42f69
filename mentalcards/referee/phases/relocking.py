"""Every viewer at once: a line from each, which moves its cards under the locks of those who play on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards.crypto.group import IDENTITY
from mentalcards.crypto.locks import Pair
from mentalcards.crypto.proofs.relocks import Source, check_relock, check_restock
from mentalcards.crypto.proofs.rows import sum_of
from mentalcards.errors import Violation
from mentalcards.language import Card, Person
from mentalcards.referee.cards.custody import keys_for
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.base import Phase, expect
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.effects import Relocked


class NewPairs(NamedTuple):
    cards: Sequence[Pair]
    rest: Sequence[Pair]


class Relocking(Phase[dict[Relocked, NewPairs]]):
    activity, word = "carrying the cards over", "cards under new locks"

    def __init__(self, state: State, effects: Sequence[Relocked]) -> None:
        super().__init__(state, sorted({effect.by for effect in effects}))
        self._effects, self.joint_lock = effects, state.seating.lock_of(effects[0].among)

    def effects_of(self, seat: Person) -> list[Relocked]:
        return [effect for effect in self._effects if effect.by == seat]

    def sources(self, effect: Relocked) -> list[Source]:
        """The cards to be relocked, and then those of the secret deck as it was brought."""
        sources = [self._source(card, effect.by) for card in effect.cards]
        if effect.stock:
            stock = self.state.deal.custody.stocks[effect.stock.cards[0]]
            sources += [Source(pair, masked_under=stock.joint_lock) for pair in stock.pairs]
        return sources

    def judge(self, line: Line, messages: Sequence[lang.Message]) -> dict[Relocked, NewPairs]:
        effects = self.effects_of(line.seat)
        due = sum(bool(effect.cards or effect.stock) + bool(effect.rest) for effect in effects)
        if len(messages) != due:
            raise Violation("wrong_message", f"{due} Rows messages were due, not {len(messages)}")
        rows = (expect(message, lang.Rows) for message in messages)
        return {effect: self._judge(effect, rows) for effect in effects}

    def _source(self, card: Card, viewer: Person) -> Source:
        custody = self.state.deal.custody
        ring = custody.keyrings[card]
        if ring.owing(viewer):
            return Source(custody.pairs[card], masked_under=self.state.seating.lock_of(ring.holders))
        return Source(custody.pairs[card], sum_of(keys_for(viewer, ring)))

    def _judge(self, effect: Relocked, rows: Iterator[lang.Rows]) -> NewPairs:
        state, held = self.state, len(effect.cards)
        context, pairs, rest = state.context(effect.by), list[Pair](), list[Pair]()
        if sources := self.sources(effect):
            pairs, proof = _read(next(rows), len(sources))
            check_relock(context, state.seating.members[effect.by].locks, sources, self.joint_lock, pairs, proof)
        if effect.rest:
            rest, proof = _read(next(rows), len(effect.rest))
            faces = state.deal.custody.faces
            plus, minus = ([Pair.open(faces[card]) for card in cards] for cards in (effect.plus, effect.minus))
            check_restock(context, pairs[held:] + plus, pairs[:held] + minus, rest, self.joint_lock, proof)
        return NewPairs(pairs[:held], rest)


def _read(rows: lang.Rows, due: int) -> tuple[list[Pair], bytes]:
    if len(rows.pairs) != due:
        raise Violation("false_relock", f"{due} relocked cards were due, not {len(rows.pairs)}")
    pairs = [Pair.decode(pair) for pair in rows.pairs]
    # Nobody else masks these cards, so their viewer could leave one under no lock, for all to read.
    if any(pair.a == IDENTITY for pair in pairs):
        raise Violation("false_relock", "a relocked card is under no lock")
    return pairs, rows.proof
