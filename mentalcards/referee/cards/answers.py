"""What blind questions leave behind: an answer for one seat, and the line behind each move, should it prove false."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import finalize

from mentalcards.crypto.locks import Pair
from mentalcards.errors import GameError
from mentalcards.language import Person
from mentalcards.referee.lines.line import Cited, Disproved
from mentalcards.rules import Move
from mentalcards.rules.engine.plan import Request, Telling


@dataclass(frozen=True)
class CountTold:
    """A count for one player: the tests found true in the clear, and each row with the keys sealed to that player."""

    to: Person
    telling: Telling
    in_the_clear: int
    rows: Sequence[tuple[Pair, Sequence[Pair]]]


class Citations:
    """The signed line of each move, for as long as the rules hold on to that move."""

    def __init__(self) -> None:
        self._by_move: dict[int, Cited] = {}

    def note(self, move: Move, cited: Cited) -> None:
        # By identity: moves that are equal may be different players'.
        self._by_move[id(move)] = cited
        finalize(move, self._by_move.pop, id(move), None)

    def uphold(self, request: Request) -> None:
        """Raise `Disproved` if the rules have named a cheat."""
        if request.accusation:
            move, reason = request.accusation
            if id(move) not in self._by_move:
                raise GameError("the rules convict a move that the table did not give them in this deal")
            raise Disproved(self._by_move[id(move)], "false_move", f"the rules show this move to be illegal: {reason}")
