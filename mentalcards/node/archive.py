"""All that a node writes down and reads back: its journal, the recaps in it, and its transcript."""

from collections.abc import Callable, Sequence

from mentalcards.node.joining.borrowing import Borrowing, Loan
from mentalcards.node.journal.log import Log, TranscriptSink
from mentalcards.node.journal.outbox import Outbox
from mentalcards.node.journal.recaps import Recapper
from mentalcards.node.journal.replay import Replay
from mentalcards.node.journal.scribe import Scribe
from mentalcards.node.journal.setup import Notes
from mentalcards.node.sitting import Sitting
from mentalcards.referee import events
from mentalcards.referee.outputs import Accepted, Recorded, Rewound
from mentalcards.rules import Game
from mentalcards.seat import Seat, SeatOutput


class Archive:
    def __init__(
        self, log: Log, transcript: TranscriptSink, games: Sequence[Game], tell: Callable[[events.Event], object]
    ) -> None:
        self.notes, self.outbox = Notes(log), Outbox(log)
        self.scribe = Scribe(transcript, self.notes, tell)
        self._recapper = Recapper(log, self.outbox.offers)
        self.replay = Replay(log, self.outbox, self.scribe, self._recapper)
        self.borrowing = Borrowing(log, self.outbox.offers, games)

    def apply(self, output: SeatOutput, seat: Seat) -> None:
        if self.borrowing.is_unchecked:
            self._recapper.give_up()
        else:
            self._recapper.follow(output, seat.step, len(self.outbox))
        if isinstance(output, Recorded):
            self.scribe.add(str(output.line))
        elif isinstance(output, Rewound):
            self.scribe.rewind(output, seat.me)

    def react(self, output: SeatOutput, sitting: Sitting) -> None:
        match output:
            case Accepted(line):
                ours = line.seat == sitting.seat.me
                self.outbox.keep(str(line), sitting.seat.step, ours=ours, can_wait=sitting.is_early_answer(line))
            case Rewound(undoes_play=True):
                self.scribe.tell_of_branch()
            case events.Committed():
                self.notes.mark_abandoned(False)

    def borrow(self, loan: Loan, sitting: Sitting) -> None:
        """Keep its lines unchecked, and bring the referee to where they are said to lead."""
        referee = sitting.seat.referee
        self.replay.leap(sitting, loan.lines, loan.as_recap(referee.written))
        self.borrowing.note(loan, referee.state)
        sitting.clock.held_up = 0

    def flush(self) -> None:
        self.outbox.flush()
        self.scribe.flush()
