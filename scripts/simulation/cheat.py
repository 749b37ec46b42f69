"""The dishonest player: an honest node, and a hand that changes what leaves it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from mentalcards import language as lang
from mentalcards.language import Person, Position
from mentalcards.node.gossip.feed import Feed
from mentalcards.referee.lines.line import ASIDE_ROUND, REGROUP_ROUND, Line
from mentalcards.seat import Chair, Seat
from simulation.machine import Machine
from simulation.scenario import Scenario


def sign(seat: Seat, table: bytes, at: Position, after: bytes, message: lang.Message) -> None:
    """Whatever an honest seat would think of it. But not twice for one place, which would only end the game."""
    if seat.chair:
        line = seat.signer.sign(seat.state.version, table, at, seat.chair.me, after, [message])
        if not seat.referee.is_taken(line):
            seat.receive(line)


def sign_regroup(seat: Seat, number: int, others: Iterable[Person]) -> None:
    state, by = seat.state, tuple(sorted({seat.require_chair().me, *others}))
    regroup = lang.Regroup(by, state.position, tuple(sorted(seat.referee.phase.lines)), made_by=state.attempt)
    sign(seat, state.table, Position(number, REGROUP_ROUND, 0), state.history, regroup)


class Cheat(Machine):
    honest = False

    def __init__(self, number: int, scenario: Scenario) -> None:
        super().__init__(number, scenario)
        assert scenario.cheat
        _, self._how, self._from_moment = scenario.cheat
        self._active = False
        self._sent: set[str] = set()
        self._swapped: dict[str, str] = {}
        self._victims: dict[bytes, bool] = {}
        self._next_call = 0.0

    def decide(self) -> None:
        if not self._active or self._how != "slow requests":
            super().decide()
        else:
            self.node.sitting.clock._spent.clear()  # So that no default move is made for it.
        seat, random = self.seat, self.random
        self._active |= self.begun and self.moment >= self._from_moment
        if not self._active or not seat.chair:
            return
        others = [each for each in seat.state.seating.seated if each != seat.me]
        if self._how == "stray regroup":
            if self.now >= self._next_call:
                self._next_call = self.now + 3
                number = max([seat.state.attempt, *(each.number for each in seat.referee.regrouping.regroups)]) + 1
                sign_regroup(seat, number, random.sample(others, random.randint(0, len(others))))
        elif self._how == "slow requests":
            self._ask_and_dawdle(seat.chair)
        elif self._how == "false roll call" and others and self.now >= self._next_call:
            self._next_call = self.now + 1
            seat.sign_charge(seat.charge_against(random.choice(others)))

    def _ask_and_dawdle(self, chair: Chair) -> None:
        """In place of each move, a request that nobody minds, and only just in time."""
        if chair.prompt() and not self._next_call:
            self._next_call = self.now + self.scenario.timeout * 0.7
        elif chair.prompt() and self.now >= self._next_call:
            self._next_call = 0
            chair.set_properties({"mood": str(self.now)})

    def outgoing(self, feed: Feed) -> list[str]:
        victim = self._victims.setdefault(feed.key, len(self._victims) % 2 == 0)
        texts = (self._tamper(text, victim) for text in super().outgoing(feed))
        return [text for text in texts if text]

    def _tamper(self, text: str, victim: bool) -> str | None:
        if text.startswith("{") or text in self._sent:
            return text
        if not self._active:
            self._sent.add(text)
            return text
        if self._how == "selective":
            return None if victim else text
        line = Line.parse(text)
        if line.seat != self.seat.me or line.at.round == ASIDE_ROUND:
            return text
        if self._how == "stall":
            return None
        if not self._swapped and (other := self._falsify(line)):
            self._swapped[text] = str(other)
        return self._swapped.get(text, text) if victim or self._how == "false proof" else text

    def _falsify(self, line: Line) -> Line | None:
        seat = self.seat
        if self._how == "equivocate":
            return seat.signer.sign(line.version, line.table, line.at, line.seat, line.after, line.messages())
        if self._how == "false proof" and (proof := re.search(r"Proof \S+([0-9A-F])", line.text)):
            wrong = line.text[: proof.start(1)] + "10"[proof[1] == "1"] + line.text[proof.end(1) :]
            return replace(line, text=wrong).signed(seat.vault.key)
        return None
