"""The moves that an action's fields can spell, and what is left of an action when only the legal ones count."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice, permutations, product
from math import comb, perm
from random import Random
from typing import Any, Final

from mentalcards.language import Card
from mentalcards.rules.moves import Action, Cards, Choice, Field, Groups, Move, Number, PlayerChoice, cards_in

MOST_TRIES: Final = 3000
"""A seat tries no more moves than this for one action."""


def every_move(action: Action, limit: int = MOST_TRIES) -> list[Move] | None:
    """None if there are more than `limit`. Text and secret names stand for their plainest value."""
    values = _values(action, limit)
    return None if values is None else [Move(action.verb, *each) for each in product(*values)]


def plain_moves(action: Action) -> Iterator[Move]:
    return (Move(action.verb, *values) for values in product(*(field.suggestions() for field in action.fields)))


def random_move(action: Action, random: Random) -> Move:
    return Move(action.verb, *(value for field in action.fields for value in _random_value(field, random)))


def in_random_order(action: Action, random: Random) -> Iterator[Move]:
    """Every move or, if they are too many, a sample and then the plain ones."""
    if (moves := every_move(action)) is None:
        yield from (random_move(action, random) for _ in range(MOST_TRIES if action.answerable else 0))
        moves = list(islice(plain_moves(action), MOST_TRIES))
    yield from random.sample(moves, len(moves))


def narrowed(action: Action, is_legal: Callable[[Move], bool]) -> Action | None:
    """With only the cards and options that are part of some legal move, or None if there is no such move.

    An action whose moves cannot all be tried is left as it is.
    """
    fields = action.fields
    is_finite = all(each.strict if isinstance(each, Number) else _picks(each) for each in fields)
    if not is_finite or (values := _values(action, MOST_TRIES)) is None:
        return action
    legal: list[set[object]] = [set() for _ in fields]

    def some_is_legal(*choices: Sequence[Any]) -> bool:
        moves = (Move(action.verb, *each) for each in product(*choices))
        if move := next(filter(is_legal, moves), None):
            for field, parts, value in zip(fields, legal, move.args, strict=True):
                parts.update(_parts(field, value))
        return bool(move)

    if not some_is_legal(*values):
        return None
    # One legal move is enough for each card or option in it, so most offers take few tries.
    for at, field in enumerate(fields):
        for value in values[at] if _picks(field) else ():
            if not legal[at].issuperset(_parts(field, value)):
                some_is_legal(*values[:at], [value], *values[at + 1 :])
    return Action(action.verb, *map(_keeping, fields, legal), label=action.label)


def _values(action: Action, limit: int) -> list[list[Any]] | None:
    """Each field's, unless together they spell more than `limit` moves."""
    values = []
    for field in action.fields:
        if _surely_exceeds(field, limit):
            return None
        values.append(list(islice(_every_value(field), limit + 1)))
        if len(values[-1]) > limit:
            return None
        limit //= max(1, len(values[-1]))
    return values


def _surely_exceeds(field: Field, limit: int) -> bool:
    """Counting is far quicker than making them."""
    if isinstance(field, Cards):
        ways, count = perm if field.ordered else comb, len(field.among)
        return any(ways(count, size) > limit for size in range(field.low, min(field.high, count) + 1))
    return isinstance(field, Number) and field.high - field.low >= limit


def _picks(field: Field) -> bool:
    return isinstance(field, Choice | Cards | Groups)


def _parts(field: Field, value: Any) -> Sequence[object]:
    return [value] if isinstance(field, Choice) else cards_in(field, value)


def _keeping(field: Field, parts: set[object]) -> Field:
    match field:
        case PlayerChoice():
            return PlayerChoice(field.label, [each for each in field.among if each.name in parts])
        case Choice() if not parts.issuperset(field.options):
            return replace(field, options=[each for each in field.options if each in parts])
        case Cards() | Groups():
            return replace(field, among=[card for card in field.among if card in parts])
    return field


def _every_value(field: Field) -> Iterator[Any]:
    match field:
        case Number():
            return iter(range(field.low, field.high + 1))
        case Cards():
            pick = permutations if field.ordered else combinations
            sizes = range(field.low, min(field.high, len(field.among)) + 1)
            return chain.from_iterable(pick(field.among, size) for size in sizes)
        case Groups():
            return _every_grouping(field, field.among, 0)
    return iter(field.suggestions())


def _every_grouping(field: Groups, free: Sequence[Card], made: int) -> Iterator[tuple[tuple[Card, ...], ...]]:
    """Each once: the groups come in the order of their first cards."""
    if made >= field.low:
        yield ()
    needed = max(1, field.low - made) * field.smallest
    for start in range(len(free) - needed + 1 if made < field.high else 0):
        for size in range(field.smallest, min(field.largest, len(free) - start - needed + field.smallest) + 1):
            for others in combinations(free[start + 1 :], size - 1):
                left = [card for card in free[start + 1 :] if card not in others]
                yield from (((free[start], *others), *rest) for rest in _every_grouping(field, left, made + 1))


def _random_value(field: Field, random: Random) -> Sequence[object]:
    """Empty for a field that has no value to suggest."""
    match field:
        case Number():
            return [random.randint(field.low, field.high)]
        case Choice():
            return [random.choice(field.options)]
        case Cards():
            return [random.sample(field.among, random.randint(field.low, min(field.high, len(field.among))))]
        case Groups():
            cards = random.sample(field.among, len(field.among))
            count = random.randint(field.low, min(field.high, len(cards) // field.smallest))
            size = random.randint(field.smallest, min(field.largest, len(cards) // count)) if count else 0
            return [[cards[at * size :][:size] for at in range(count)]]
    return field.suggestions()[:1]
