"""Recaps: what a deal came to, kept in the journal, so that a resumed peer need not check that deal again.

Only a plain deal gets one: nobody came, went or was missed in it, and no term changed. So all else that a peer knows
is learnt as before, from the lines. A recap that is missing or unreadable costs nothing but time.
"""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from mentalcards.node.gossip.feed import LENT_LINES, Lendable
from mentalcards.node.gossip.frames import FRAME_BYTES, write_frame
from mentalcards.node.journal.log import Log
from mentalcards.node.journal.schema import UNREADABLE, restore, shares_parts, store
from mentalcards.referee import events
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, Line
from mentalcards.referee.outputs import Accepted, Aside, BetweenDeals, Recorded, Resent, Rewound
from mentalcards.referee.state import Advance
from mentalcards.seat import SeatOutput

EVENTS_KEPT: Final = 4096
"""A resumed peer retells no more, so a long deal need keep no more."""
_NAME: Final = "recap 1 from {}"


@dataclass(frozen=True)
class Recap:
    """Its lines are counted from its first one in the log."""

    steps: list[int]
    """For each line, the furthest step that we had reached as it was accepted."""
    transcript: list[int]
    """The lines that were written, in the transcript's order."""
    asides: list[int]
    advance: Advance
    written: int
    """How many lines the transcript then had."""
    story: str
    """Its events, as JSON. Only the latest are ever read."""

    @classmethod
    def starting_at(cls, log: Log, index: int) -> "Recap | None":
        with suppress(*UNREADABLE):
            fields = log.secrets[_NAME.format(index)]
            recap = cls(**{**fields, "advance": restore(fields["advance"])})
            return recap if isinstance(recap.advance, Advance) and 0 < len(recap.steps) <= len(log) - index else None
        return None

    def read_events(self) -> list[events.Event]:
        with suppress(*UNREADABLE):
            return list(restore(json.loads(self.story)))
        return []


@dataclass
class _Draft:
    start: BetweenDeals
    first: int
    places: dict[bytes, int] = field(default_factory=dict)
    """Of its lines, by their contents."""
    steps: list[int] = field(default_factory=list)
    transcript: list[int] = field(default_factory=list)
    asides: list[int] = field(default_factory=list)
    story: deque[events.Event] = field(default_factory=lambda: deque(maxlen=EVENTS_KEPT))


class Recapper:
    """Follows a seat's outputs, in their order."""

    def __init__(self, log: Log, offers: dict[int, Lendable]) -> None:
        """`offers` gets what a latecomer may borrow, by the place in the log of each deal's first line."""
        self._log, self._offers = log, offers
        self._deal: _Draft | None = None
        self._held: tuple[int, Recap] | None = None
        """A regrouping may go back into the deal before its own, so a recap waits until the next deal is over."""

    def follow(self, output: SeatOutput, step: int, index: int) -> None:
        """`index` is the place in the log of the next line."""
        match output:
            case Accepted(line):
                self._accepted(line, step)
            case Recorded(line) if self._deal and line.content in self._deal.places:
                self._deal.transcript.append(self._deal.places[line.content])
            case Recorded() | Rewound():
                self.give_up()
            case BetweenDeals():
                self._between_deals(output, index)
            case Resent() | Aside() | events.Prompted() | events.Committed(move=None):
                pass  # The commands that the rules call for are long, and no story tells of them.
            case _ if self._deal:
                self._deal.story.append(output)

    def offer(self, index: int, recap: Recap) -> None:
        frame = write_frame("recap", lines=len(recap.steps), transcript=recap.transcript, advance=store(recap.advance))
        if len(recap.steps) <= LENT_LINES and len(frame) <= FRAME_BYTES:
            self._offers[index] = Lendable(frame, len(recap.steps))

    def give_up(self) -> None:
        """On the deal under way, and the one before."""
        self._deal = self._held = None

    def _accepted(self, line: Line, step: int) -> None:
        if line.at.round == REGROUP_ROUND:
            self.give_up()
        if deal := self._deal:
            if line.at.round == ASIDE_ROUND:
                deal.asides.append(len(deal.steps))
            deal.places[line.content] = len(deal.steps)
            deal.steps.append(step)

    def _between_deals(self, rest: BetweenDeals, index: int) -> None:
        if deal := self._deal:
            if rest.state.series.deals_finished == deal.start.state.series.deals_finished:
                return
            if self._held:
                self._keep(*self._held)
            self._held = None
            advance = rest.state.advance_from(deal.start.state)
            with suppress(*UNREADABLE):  # A game may keep objects of its own in its memory.
                if advance and not shares_parts(advance.memory, set()):
                    story = json.dumps(store(list(deal.story)), separators=(",", ":"))
                    copy = restore(store(advance))
                    self._held = deal.first, Recap(deal.steps, deal.transcript, deal.asides, copy, rest.written, story)
        self._deal = _Draft(rest, index)

    def _keep(self, index: int, recap: Recap) -> None:
        self._log.remember(_NAME.format(index), {**vars(recap), "advance": store(recap.advance)})
        self.offer(index, recap)
