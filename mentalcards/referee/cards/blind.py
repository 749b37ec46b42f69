"""The order of play of `Count` and `Arrange`."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from typing import Protocol, TypeVar

from mentalcards.crypto.group import IDENTITY
from mentalcards.crypto.locks import Pair, public_face
from mentalcards.crypto.proofs.rows import masked, row_of, sum_of
from mentalcards.language import Card, Person
from mentalcards.language.blind import Test
from mentalcards.referee.cards.answers import CountTold
from mentalcards.referee.floor import Phases
from mentalcards.referee.lines.line import Disproved
from mentalcards.referee.phases.arranging import Arranging
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.counting import Counts, Mixing, Scaling
from mentalcards.referee.phases.digests import Digests
from mentalcards.referee.phases.unlocking import Unlocking
from mentalcards.referee.state import State
from mentalcards.rules.engine.cards.effects import Arranged, Counted, Unlocked

_Phase = TypeVar("_Phase", bound=AnyPhase)


class Hear(Protocol):
    def __call__(self, phase: _Phase) -> Phases[_Phase]: ...


def arrange(state: State, effects: Sequence[Arranged], hear: Hear) -> Phases[Arranging]:
    custody, phase = state.deal.custody, (yield from hear(Arranging(state, effects)))
    for effect, turn in phase.turns.items():
        naming, masked_by = custody.naming_of_mix(effect.old), effect.by if effect.of_open_cards else None
        custody.add_hidden(effect.new, turn.taken.new_pairs, naming, phase.among, masked_by)
    state.checked["shuffle_proofs"] += len(effects)
    state.outputs += effects
    yield from hear(Digests(state, state.speakers))
    return phase


def answer(state: State, effects: Sequence[Counted], hear: Hear) -> Phases[list[int]]:
    """Returns the answers that are for all."""
    unsettled = [[each for test in effect.tests if (each := _unsettled(state, test)) is not None] for effect in effects]
    settled = [tests.count([]) for tests in unsettled]
    positions, among = count(1), effects[0].among or state.speakers
    joint_lock = state.seating.lock_of(among)
    counts: Counts = [
        [masked(row_of(test), state.history, next(positions), joint_lock) for test in tests if test]
        for tests in unsettled
    ]
    ends = list(accumulate(map(len, counts), initial=1))
    numbers = [tuple(map(Card, range(start, end))) for start, end in pairwise(ends)]
    rows: dict[Card, Pair] = {}
    stages = (f"looking at hidden cards ({at} of {len(among) + 3})" for at in count(1))

    def hear_stage(phase: _Phase) -> Phases[_Phase]:
        phase.activity = next(stages)
        return hear(phase)

    if any(counts):
        hidden = yield from _hide(state, among, [each for each in counts if each], hear_stage)
        rows = {Card(number): row for number, row in enumerate((row for each in hidden for row in each), 1)}
    wanted = [Unlocked(cards, to) for effect, cards in zip(effects, numbers, strict=True) for to in effect.to or [None]]
    unlocking = yield from hear_stage(Unlocking(state, wanted, rows, among=among))
    opened, sealed, answers = unlocking.open, unlocking.sealed, []
    tellings = iter(state.deal.script.request.tellings if state.deal.script else ())
    for effect, in_the_clear, cards in zip(effects, settled, numbers, strict=True):
        if effect.to is None:
            answers.append(in_the_clear + sum(rows[row].unlock(opened[row]) == IDENTITY for row in cards))
        elif telling := next(tellings, None):
            for to in effect.to:
                state.outputs.append(CountTold(to, telling, in_the_clear, [(rows[n], sealed[to, n]) for n in cards]))
    return answers


def _unsettled(state: State, test: Test) -> list[tuple[Pair, Pair]] | None:
    """The equalities that are about hidden cards; or None if one of the others is false."""
    names, pairs, found = state.deal.custody.names, state.deal.custody.pairs, []
    for equality in test:
        # An open card stands for its name, since its face may be a secret deck's.
        sides = [side if isinstance(side, str) else names.get(side, side) for side in equality]
        if not all(isinstance(side, str) for side in sides):
            left, right = (Pair.open(public_face(side)) if isinstance(side, str) else pairs[side] for side in sides)
            found.append((left, right))
        elif sides[0] != sides[1]:
            return None
    return found


def add_up(state: State, among: Sequence[Person], scaling: Scaling) -> Counts:
    """Each row under the sum of everyone's scalars."""
    counts = [
        [sum_of(shares) for shares in zip(*each, strict=True)] for each in zip(*scaling.said.values(), strict=True)
    ]
    # Scalars that add up to zero would turn a false test into a true one. Each was proved, so all were in the plot.
    if any(row.a == IDENTITY for rows in counts for row in rows):
        everyone = ", ".join(str(state.player(seat)) for seat in among)
        why = f"every player's scalars together cancel a row, so all of them cheated: {everyone}"
        raise Disproved(scaling.cited[among[-1]], "cancelled_row", why)
    return counts


def _hide(state: State, among: Sequence[Person], counts: Counts, hear: Hear) -> Phases[Counts]:
    joint_lock = state.seating.lock_of(among)
    counts = add_up(state, among, (yield from hear(Scaling(state, among, counts, joint_lock))))
    for seat in among:
        counts = (yield from hear(Mixing(state, [seat], counts, joint_lock))).said[seat]
    state.checked["counts"] += len(counts)
    yield from hear(Digests(state, state.speakers))
    return counts
