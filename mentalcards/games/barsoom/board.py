"""A position of Barsoomite Go. It never changes: each move checks itself and returns the next position."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from mentalcards.errors import Refusal

Square: TypeAlias = tuple[int, int]

COLOURS = ("red", "blue", "yellow", "green")
WIDTH = 8
SQUARES = tuple((x, y) for y in range(WIDTH) for x in range(WIDTH))
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIRECTIONS = ("up", "right", "down", "left")
SIZES = (1, 2, 3)
PIECES_OF_A_SIZE = 5
MOVES = len(COLOURS) * len(SIZES) * PIECES_OF_A_SIZE
STARTING_SCORE = 15


class Piece(NamedTuple):
    colour: str
    x: int
    y: int
    size: int
    dir: int


def neighbour(square: Square, direction: int) -> Square:
    return square[0] + STEPS[direction][0], square[1] + STEPS[direction][1]


@dataclass(frozen=True)
class Board:
    roots: tuple[Square, ...] = ((2, 5), (5, 2))
    nulls: tuple[Square, ...] = ((2, 2), (5, 5))
    pieces: Mapping[Square, Piece] = field(default_factory=dict)
    """In the order of play."""

    @classmethod
    def from_scene(cls, scene: Mapping[str, Any]) -> "Board":
        roots, nulls = (tuple((x, y) for x, y in scene[key]) for key in ("roots", "nulls"))
        return cls(roots, nulls, {(piece["x"], piece["y"]): Piece(**piece) for piece in scene["pieces"]})

    @property
    def turn(self) -> str:
        return COLOURS[len(self.pieces) % len(COLOURS)]

    def stash(self, colour: str) -> list[int]:
        """How many pieces of each size are left."""
        played = [piece.size for piece in self.pieces.values() if piece.colour == colour]
        return [PIECES_OF_A_SIZE - played.count(size) for size in SIZES]

    def victim(self, piece: Piece) -> Piece | None:
        """The rival's piece that `piece` points at, if any."""
        target = self.pieces.get(neighbour((piece.x, piece.y), piece.dir))
        return target if target and target.colour != piece.colour else None

    def scores(self) -> dict[str, int]:
        scores = dict.fromkeys(COLOURS, STARTING_SCORE)
        for piece in self.pieces.values():
            if victim := self.victim(piece):
                scores[piece.colour] -= victim.size
                scores[victim.colour] += piece.size
        return scores

    def with_token(self, kind: str, number: int, x: int, y: int) -> "Board":
        """Move a "root" or a "null". The order of the checks is part of the rules."""
        _check_on_board(x, y)
        if number not in (0, 1):
            raise Refusal("game.invalid_token", f"the {kind} tokens are numbered 0 and 1")
        if (x, y) in self.roots + self.nulls:
            raise Refusal("game.token_overlap", f"a token already stands on {x},{y}")
        tokens = {"root": list(self.roots), "null": list(self.nulls)}
        tokens[kind][number] = (x, y)
        board = Board(tuple(tokens["root"]), tuple(tokens["null"]))
        if cut_off := board._cut_off():
            where = "{},{}".format(*min(cut_off))
            raise Refusal("game.square_cut_off", f"no piece could ever be played on {where}, behind the nulls")
        return board

    def with_piece(self, x: int, y: int, size: int, direction: int) -> "Board":
        """Play a piece of the colour whose turn it is. The order of the checks is part of the rules."""
        if not 0 <= direction < len(STEPS):
            raise Refusal("game.invalid_direction", "a direction is 0 (up), 1 (right), 2 (down) or 3 (left)")
        if size not in SIZES:
            raise Refusal("game.invalid_size", "a size is 1, 2 or 3")
        if not self.stash(self.turn)[size - 1]:
            raise Refusal("game.out_of_pieces", f"{self.turn} has played every piece of size {size}")
        _check_on_board(x, y)
        if self._occupied((x, y)):
            raise Refusal("game.square_occupied", f"{x},{y} is taken")
        target = neighbour((x, y), direction)
        if not self._occupied(target):
            raise Refusal("game.no_target", f"there is no piece or root one square {DIRECTIONS[direction]} of {x},{y}")
        if target in self.nulls:
            raise Refusal("game.null_target", "a null cannot be pointed at")
        return replace(self, pieces={**self.pieces, (x, y): Piece(self.turn, x, y, size, direction)})

    def legal_pieces(self) -> Iterator[Piece]:
        sizes = [size for size, left in zip(SIZES, self.stash(self.turn), strict=True) if left]
        for square, direction in product(SQUARES, range(len(STEPS))):
            target = neighbour(square, direction)
            if not self._occupied(square) and (target in self.pieces or target in self.roots):
                yield from (Piece(self.turn, *square, size, direction) for size in sizes)

    def lines(self) -> list[str]:
        cells = {at: f"{p.colour[0].upper()}{p.size}{'^>v<'[p.dir]}" for at, p in self.pieces.items()}
        cells |= {square: f"({number})" for number, square in enumerate(self.roots)}
        cells |= {square: f"#{number}#" for number, square in enumerate(self.nulls)}
        return [
            "y\\x  " + "   ".join(map(str, range(WIDTH))),
            *(f" {y}  " + " ".join(cells.get((x, y), " . ") for x in range(WIDTH)).rstrip() for y in range(WIDTH)),
            "(0) root   #0# null   R2> red, size 2, pointing right",
        ]

    def _occupied(self, square: Square) -> bool:
        return square in self.pieces or square in self.roots or square in self.nulls

    def _cut_off(self) -> set[Square]:
        """Squares with no path to a root. There are as many pieces as free squares, so one would hang the game."""
        unreached, frontier = set(SQUARES) - {*self.roots, *self.nulls}, list(self.roots)
        while frontier:
            square = frontier.pop()
            found = unreached & {neighbour(square, direction) for direction in range(len(STEPS))}
            unreached -= found
            frontier += found
        return unreached


def _check_on_board(x: int, y: int) -> None:
    if not (0 <= x < WIDTH and 0 <= y < WIDTH):
        raise Refusal("game.out_of_bounds", f"x and y run from 0 to {WIDTH - 1}")
