"""The order of play of `Release`, `Relock` and `Sift`. None changes a card until its last phase is complete."""

from collections.abc import Sequence

from mentalcards import language as lang
from mentalcards.crypto.proofs.rows import masked
from mentalcards.language import Card
from mentalcards.referee.cards.blind import Hear, add_up
from mentalcards.referee.cards.custody import Naming
from mentalcards.referee.floor import Phases
from mentalcards.referee.phases.counting import Sifting
from mentalcards.referee.phases.digests import Digests
from mentalcards.referee.phases.relocking import Relocking
from mentalcards.referee.phases.unlocking import Publishing, Unlocking
from mentalcards.referee.seating import roster
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.effects import Effect, Released, Relocked, Sifted, Unlocked


def carry_out(state: State, effects: Sequence[Effect], hear: Hear) -> Phases[tuple[Card, ...]]:
    """Returns the cards that a `Sift` took out of play."""
    match effects:
        case [Released() as effect]:
            yield from _release(state, effect, hear)
        case [Relocked(), *_]:
            yield from _relock(state, [effect for effect in effects if isinstance(effect, Relocked)], hear)
        case [Sifted() as effect]:
            return (yield from _sift(state, effect, hear))
    return ()


def _release(state: State, effect: Released, hear: Hear) -> Phases[None]:
    yield from hear(Publishing(state, effect.seat, effect.cards))
    state.deal.custody.release(effect.seat)
    state.deal.company.released.add(effect.seat)
    roster.put_out(state, effect.seat, "retired")
    roster.recount_voters(state)


def _relock(state: State, effects: Sequence[Relocked], hear: Hear) -> Phases[None]:
    custody, among = state.deal.custody, effects[0].among
    said = (yield from hear(Relocking(state, effects))).said
    made = {effect: said[effect.by][effect] for effect in effects}
    for effect, new in made.items():
        stock = custody.stocks[effect.stock.cards[0]].naming if effect.stock else Naming({})
        naming = Naming({custody.faces[card]: custody.names[card] for card in effect.plus}, stock.boxes, stock.stock)
        custody.add_hidden(effect.rest, new.rest, naming, among)
    yield from hear(Digests(state, state.speakers))
    pairs = {card: pair for effect, new in made.items() for card, pair in zip(effect.cards, new.cards, strict=True)}
    keys = yield from hear(Unlocking(state, [each for effect in effects for each in effect.shown], pairs, among=among))
    custody.pairs.update(pairs)
    custody.keyrings.update(keys.rings)
    state.checked["key_proofs"] += sum(bool(effect.cards or effect.stock) for effect in effects)
    state.checked["shuffle_proofs"] += sum(bool(effect.rest) for effect in effects)


def _sift(state: State, effect: Sifted, hear: Hear) -> Phases[tuple[Card, ...]]:
    among, cards, pairs = effect.among, effect.cards + effect.against, state.deal.custody.pairs
    joint_lock = state.seating.lock_of(among)
    rows = [masked(pairs[card], state.history, number, joint_lock) for number, card in enumerate(cards, 1)]
    sifting = Sifting(state, among, [rows], joint_lock)
    sifting.activity = "rebuilding the deck"
    (scaled,) = add_up(state, among, (yield from hear(sifting)))
    yield from hear(Digests(state, state.speakers))
    numbered = {Card(number): row for number, row in enumerate(scaled, 1)}
    keys = (yield from hear(Unlocking(state, [Unlocked(tuple(numbered), None)], numbered, among=among))).open
    marks = {card: row.unlock(keys[number]) for card, (number, row) in zip(cards, numbered.items(), strict=True)}
    held = {marks[card] for card in effect.against}
    if sifted := tuple(card for card in effect.cards if marks[card] in held):
        state.deal.layout.apply(lang.RemoveCards(sifted), ())
    state.checked["counts"] += 1
    return sifted
