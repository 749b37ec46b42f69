"""A position of the Game of the Amazons, and its notation. It never changes: a move returns the next position."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from mentalcards.errors import Refusal

COLOURS = ("white", "black")
FILES = "abcdefghij"
RANKS = range(1, 11)
_SQUARE = r"([a-j](?:10|[1-9]))"
_WRITTEN = re.compile(rf"([1-9][0-9]?)\. {_SQUARE}-{_SQUARE}, {_SQUARE}")
_TYPED = re.compile(rf"(?:([0-9]+)\. *)?{_SQUARE}[ -]*{_SQUARE}[ ,/]*{_SQUARE}")


def _ray(x: int, rank: int, dx: int, dy: int) -> tuple[str, ...]:
    x, rank = x + dx, rank + dy
    return (f"{FILES[x]}{rank}", *_ray(x, rank, dx, dy)) if 0 <= x < len(FILES) and rank in RANKS else ()


_RAYS = {
    f"{file}{rank}": [_ray(x, rank, dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
    for (x, file), rank in product(enumerate(FILES), RANKS)
}


def _reach(square: str, blocked: Collection[str]) -> list[str]:
    """Where a queen could go."""
    found = []
    for ray in _RAYS[square]:
        for target in ray:
            if target in blocked:
                break
            found.append(target)
    return found


def _start() -> dict[str, tuple[str, ...]]:
    return {"white": ("a4", "d1", "g1", "j4"), "black": ("a7", "d10", "g10", "j7")}


@dataclass(frozen=True)
class Position:
    amazons: Mapping[str, tuple[str, ...]] = field(default_factory=_start)
    arrows: tuple[str, ...] = ()
    """In the order of play."""

    @classmethod
    def from_scene(cls, scene: Mapping[str, Any]) -> "Position":
        return cls({colour: tuple(scene["amazons"][colour]) for colour in COLOURS}, tuple(scene["arrows"]))

    @property
    def number(self) -> int:
        """The number of the next move. White has the odd ones."""
        return len(self.arrows) + 1

    @property
    def turn(self) -> str:
        return COLOURS[len(self.arrows) % 2]

    @property
    def waiting(self) -> str:
        return COLOURS[self.number % 2]

    def mobility(self, colour: str) -> int:
        blocked = self._blocked()
        return sum(len(_reach(square, blocked)) for square in self.amazons[colour])

    def legal_moves(self) -> tuple[str, ...]:
        moves = []
        for start in self.amazons[self.turn]:
            blocked = self._blocked() - {start}
            for end in _reach(start, blocked):
                stem = f"{self.number}. {start}-{end}, "
                moves += [stem + arrow for arrow in _reach(end, blocked)]
        return tuple(moves)

    def spell(self, typed: str) -> str:
        """The one written form of a move that was typed loosely, as in `d1 d7 g7`. Other text is left as it is."""
        if match := _TYPED.fullmatch(typed.strip().lower()):
            number, start, end, arrow = match.groups()
            return f"{number or self.number}. {start}-{end}, {arrow}"
        return typed

    def after(self, move: str) -> "Position":
        match = _WRITTEN.fullmatch(move)
        if not match:
            raise Refusal("bad_notation", f"write a move like '{self.number}. d1-d7, g7', on the squares a1 to j10")
        number, start, end, arrow = match.groups()
        if int(number) != self.number:
            raise Refusal("wrong_move_number", f"this is move {self.number}, not {number}")
        own = self.amazons[self.turn]
        if start not in own:
            raise Refusal("not_your_amazon", f"{self.turn} has no amazon on {start}")
        blocked = self._blocked() - {start}
        if end not in _reach(start, blocked):
            raise Refusal("illegal_move", f"no clear straight line leads from {start} to {end}")
        if arrow not in _reach(end, blocked):
            raise Refusal("illegal_arrow", f"no clear straight line leads from {end} to {arrow}")
        moved = tuple(end if square == start else square for square in own)
        return Position({**self.amazons, self.turn: moved}, (*self.arrows, arrow))

    def lines(self) -> list[str]:
        marks = {square: colour[0].upper() for colour in COLOURS for square in self.amazons[colour]}
        marks |= dict.fromkeys(self.arrows, "#")
        rows = [f"{rank:2} " + " ".join(marks.get(f"{file}{rank}", ".") for file in FILES) for rank in reversed(RANKS)]
        return [*rows, "   " + " ".join(FILES), "W white   B black   # arrow"]

    def _blocked(self) -> set[str]:
        return {*self.arrows, *self.amazons["white"], *self.amazons["black"]}
