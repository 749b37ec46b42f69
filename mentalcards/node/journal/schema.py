"""The values that a recap can hold, as JSON, and back with their types. Reading runs no code of the value's class.

A class is stored under its name in `_KINDS`, wherever its file lies. It may gain fields that have defaults. Renaming
it or a field would void what users have stored.
"""

import dataclasses
from collections import Counter
from collections.abc import Collection, Hashable
from enum import Enum
from functools import cache
from typing import Any, Final, get_args

from mentalcards import language as lang
from mentalcards.referee.events import Event
from mentalcards.referee.state import Advance
from mentalcards.rules import CardView, Display, Move, PileView, Player

_LANGUAGE: Final = [each for each in map(vars(lang).get, lang.__all__) if isinstance(each, type)]
_KINDS: Final[dict[str, type]] = {
    each.__name__: each for each in (*_LANGUAGE, *get_args(Event), Advance, CardView, Display, Move, PileView, Player)
}
_COLLECTIONS: Final[dict[str, type]] = {each.__name__: each for each in (tuple, list, set, frozenset)}
_MAPPINGS: Final[dict[str, type]] = {each.__name__: each for each in (dict, Counter)}
_PLAIN: Final = frozenset({type(None), bool, int, float, str})
UNREADABLE: Final = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What `store` and `restore` raise."""


def store(value: Any) -> Any:
    """Anything but a plain value becomes a list that begins with the name of its type."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if _COLLECTIONS.get(kind.__name__) is kind:
        return [kind.__name__, *map(store, value)]
    if _MAPPINGS.get(kind.__name__) is kind:
        return [kind.__name__, *[[store(key), store(each)] for key, each in value.items()]]
    if kind is bytes:
        return ["bytes", value.hex()]
    if _KINDS.get(name := kind.__name__) is not kind:
        raise TypeError(f"a {name} cannot be stored")
    if isinstance(value, Enum):
        return [name, value.name]
    return [name, {field: store(getattr(value, field)) for field in _fields(kind)}]


def restore(stored: Any) -> Any:
    if type(stored) is not list:
        return stored
    name, *parts = stored
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](map(restore, parts))
    if name in _MAPPINGS:
        return _MAPPINGS[name]({restore(key): restore(each) for key, each in parts})
    if name == "bytes":
        return bytes.fromhex(parts[0])
    kind: Any = _KINDS[name.rpartition(":")[2]]  # The first recaps have a module's path before the name.
    if issubclass(kind, Enum):
        return kind[parts[0]]
    given = {field: restore(each) for field, each in parts[0].items()}
    if issubclass(kind, tuple):
        return kind(**given)
    value: object = object.__new__(kind)
    for field in dataclasses.fields(kind):
        object.__setattr__(value, field.name, given.pop(field.name) if field.name in given else _default(field))
    if given:
        raise ValueError(f"{name} has no field {min(given)}")
    return value


def shares_parts(value: Any, seen: set[int]) -> bool:
    """Whether something that can change lies in two places. `restore` would make two of it."""
    kind: type = type(value)
    if kind in _PLAIN or isinstance(value, bytes | Enum):
        return False
    if not isinstance(value, Hashable):
        if id(value) in seen:
            return True
        seen.add(id(value))
    if not isinstance(value, Collection):
        value = [getattr(value, field) for field in _fields(kind)]
    return any(shares_parts(each, seen) for each in (value.values() if isinstance(value, dict) else value))


def _default(field: dataclasses.Field[Any]) -> Any:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    if field.default is dataclasses.MISSING:
        raise ValueError(f"the field {field.name} is missing")
    return field.default


@cache
def _fields(kind: Any) -> tuple[str, ...]:
    return tuple(kind._fields if issubclass(kind, tuple) else (each.name for each in dataclasses.fields(kind)))
