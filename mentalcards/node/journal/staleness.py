"""What keeps a peer with an old journal from signing a place twice: it listens first, for its own voice above all."""

from mentalcards.referee.lines.line import ASIDE_ROUND, Line
from mentalcards.seat import Seat


class Staleness:
    def __init__(self, seat: Seat, resumed: bool) -> None:
        self._seat = seat
        self.ruled_out = not resumed
        """Whether we have heard enough from the table to trust our journal."""
        self._own: set[bytes] = set()
        self._told_all: dict[bytes, float] = {}

    @property
    def was_told(self) -> bool:
        """Whether any neighbour has sent all that it holds."""
        return bool(self._told_all)

    def note(self, line: Line) -> None:
        """For every line of the journal."""
        if line.seat == self._seat.me and line.at.round != ASIDE_ROUND:
            self._own.add(line.content)

    def proves_journal_old(self, line: Line) -> bool:
        """A line of ours is in the journal before anyone else can have it."""
        if line.seat != self._seat.me or line.at.round == ASIDE_ROUND or line.content in self._own:
            return False
        return line.is_signed_by(self._seat.seating.members[line.seat].key)

    def was_told_all(self, key: bytes, now: float) -> None:
        self._told_all.setdefault(key, now)

    def check(self, now: float, grace: float, listening: bool) -> None:
        """A listener gives the others a moment to call in: any one of them may alone hold our last line."""
        state, heard = self._seat.state, self._told_all
        players = {member.key.encoded for seat, member in state.seating.members.items() if seat != self._seat.me}
        voters = {state.seating.key_of(seat) for seat in state.seating.voters if seat != self._seat.me}
        self.ruled_out = (
            self.ruled_out
            or voters <= heard.keys()
            or (not listening and not players.isdisjoint(heard))
            or now - min(heard.values(), default=now) >= grace
        )
