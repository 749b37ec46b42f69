"""A latecomer to a long game takes its sponsor's word for the earlier deals, sits down, and checks them afterwards.

The sponsor *lends* a deal by sending a `recap` frame, and then that deal's lines. They go into our journal and our
transcript unchecked, and our referee leaps to where the frame says that the deal ended. Until a second referee has
played all those lines and got the same:

- we sign only if our `Join` vouched for the state that we hold (`referee/seating/vouching.py`);
- we give no verdict, since it could rest on a lie;
- no recap of those deals is journalled, so a resumed peer checks them first.
"""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

from mentalcards.errors import FormatError
from mentalcards.games import find_game
from mentalcards.language import Position
from mentalcards.node.gossip.feed import LENT_BYTES, LENT_LINES, Feed, Lendable
from mentalcards.node.gossip.frames import Frame
from mentalcards.node.journal.log import Log
from mentalcards.node.journal.recaps import Recap, Recapper
from mentalcards.node.journal.schema import UNREADABLE, restore
from mentalcards.referee.events import Outcome
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, Line
from mentalcards.referee.outputs import Recorded
from mentalcards.referee.referee import Referee
from mentalcards.referee.seating.founding import Founding, found
from mentalcards.referee.seating.vouching import state_hash
from mentalcards.referee.state import Advance, State
from mentalcards.rules import Game
from mentalcards.seat import Seat, Signer, Vault

_LINES_BESIDE_FETCHING: Final = 8
_LINES_BESIDE_PLAY: Final = 32
_LINES_IN_A_HURRY: Final = 1024
_LARGEST_COUNT: Final = 2**32 - 2
_FALSE: Final = (
    "the peer that invited us gave a false account of the deals before we came, so our transcript proves nothing. "
    "Ask another player for theirs"
)


@dataclass
class Loan:
    """One deal, while its lines arrive."""

    count: int
    transcript: list[int]
    advance: Advance
    lines: list[Line] = field(default_factory=list)
    size: int = 0

    @classmethod
    def read(cls, frame: Frame) -> "Loan":
        count, transcript = frame.get("lines", int), frame.get("transcript", list)
        try:
            advance = restore(frame.get("advance", list))
            is_sound = _is_well_formed(advance) and all(type(each) is int and 0 <= each < count for each in transcript)
        except UNREADABLE:
            is_sound = False
        if not is_sound or not 0 < len(transcript) <= count <= LENT_LINES:
            raise FormatError("a recap cannot be read")
        return cls(count, transcript, advance)

    def follows(self, referee: Referee) -> bool:
        """Whether the deal begins just where this referee is."""
        state, first = referee.state, next((each for each in self.lines if each.at.round != ASIDE_ROUND), None)
        is_at_rest = referee.attempts and not (referee.outcome or state.deal.underway or referee.phase.lines)
        is_ahead = (
            self.advance.position > state.position and self.advance.standings.keys() == state.seating.members.keys()
        )
        return bool(is_at_rest and is_ahead and first and first.after == state.history)

    def as_recap(self, written: int) -> Recap:
        steps = [0 if line.at.round == ASIDE_ROUND else line.at.step for line in self.lines]
        asides = [index for index, line in enumerate(self.lines) if line.at.round == ASIDE_ROUND]
        return Recap(steps, self.transcript, asides, self.advance, written + len(self.transcript), "[]")


class _Debt(NamedTuple):
    """A deal that we have leapt over, and what we took it to end in."""

    lines: range
    transcript: list[int]
    ending: object


class Borrowing:
    def __init__(self, log: Log, offers: dict[int, Lendable], games: Sequence[Game]) -> None:
        self.arriving: dict[Feed, Loan] = {}
        self._log, self._games, self._recapper = log, games, Recapper(log, offers)
        self._debts: deque[_Debt] = deque()
        self._next, self._recorded = 0, list[str]()

    @property
    def is_unchecked(self) -> bool:
        return bool(self._debts)

    @property
    def share_checked(self) -> float:
        return self._next / self._debts[-1].lines.stop

    @cached_property
    def _seat(self) -> Seat:
        """A spectator's, with the second referee."""
        founding = found(Line.parse(self._log[0]), lambda name, version: find_game(name, self._games, version))
        assert isinstance(founding, Founding)
        return Seat(Referee(founding), Signer(Vault()))

    def add(self, feed: Feed, line: Line) -> Loan | None:
        """Returns the loan that this line completes."""
        loan = self.arriving[feed]
        loan.lines.append(line)
        loan.size += len(line.text)
        if loan.size > LENT_BYTES or line.at.round == REGROUP_ROUND:
            raise FormatError("the lines that follow a recap are no plain deal")
        return self.arriving.pop(feed) if len(loan.lines) == loan.count else None

    def note(self, loan: Loan, state: State) -> None:
        """Its lines are the last of the log, and `state` is where it has brought us."""
        end = len(self._log)
        self._debts.append(_Debt(range(end - loan.count, end), loan.transcript, _ending(state)))

    def check(self, hurry: bool, arrived: bool) -> Outcome | None:
        """A few more lines. Returns how the table has ended for us, if they are not what we were told.

        It begins before we have `arrived`, or a sponsor could send made-up deals without end.
        """
        for _ in range(_LINES_IN_A_HURRY if hurry else _LINES_BESIDE_PLAY if arrived else _LINES_BESIDE_FETCHING):
            if not self._debts:
                break
            debt = self._debts[0]
            if self._next == debt.lines.start:
                self._recorded = []
            self._play_next()
            is_over = self._next == debt.lines.stop
            if (outcome := self._seat.referee.outcome) or (is_over and not self._bears_out(debt)):
                self._debts.clear()
                is_proof = outcome and outcome.status == "cheating"
                return outcome if is_proof else Outcome("abandoned", self._seat.state.history.hex().upper(), _FALSE)
            if is_over:
                self._debts.popleft()
        return None

    def _play_next(self) -> None:
        if self._next:
            self._seat.receive(Line.parse(self._log[self._next]))
        self._next += 1
        outputs = self._seat.take_outputs()
        self._recorded += (str(output.line) for output in outputs if isinstance(output, Recorded))
        for output in outputs:
            self._recapper.follow(output, self._seat.step, self._next)

    def _bears_out(self, debt: _Debt) -> bool:
        written = [self._log[debt.lines[index]] for index in debt.transcript]
        return self._recorded == written and _ending(self._seat.state) == debt.ending


def _ending(state: State) -> object:
    return state.position, state.history, state.progress, state.series.balances, state_hash(state)


def _is_well_formed(advance: object) -> bool:
    """The referee trusts its state to have the right types. What the rules make of `memory` is their affair."""
    if type(advance) is not Advance:
        return False
    kinds = (Position, bytes, dict, int, dict, int, int, int, frozenset, dict, Counter, int)
    if tuple(map(type, advance)) != kinds or any(type(score) is not int for score in advance.standings.values()):
        return False
    counts = [*advance.position, *advance.returned, *advance.standings, *advance.requests, *advance.requests.values()]
    counts += [each for each in advance if type(each) is int] + list(advance.checked.values())
    return len(advance.history) == 32 and all(type(each) is int and 0 <= each <= _LARGEST_COUNT for each in counts)
