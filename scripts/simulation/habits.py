"""What a simulated player does besides moving: it sits out, leaves, votes, pauses, and says whether to play on."""

import math
from contextlib import suppress
from random import Random
from typing import Final

from mentalcards import Refusal
from mentalcards.language import Person
from mentalcards.node import acts
from mentalcards.node.sitting import Sitting
from mentalcards.referee.state import PAUSE
from mentalcards.seat import Chair
from simulation.scenario import Scenario

LONGEST_PAUSE: Final = 1.5
"""In timeouts. Nobody says to play on at a paused table until it has waited twice as long."""


class Habits:
    def __init__(self, number: int, scenario: Scenario) -> None:
        self._number, self._scenario, self._random = number, scenario, Random(f"{scenario.seed} {number} habits")
        self.words: set[tuple[int, Person]] = set()
        """Each seat that the player has said to play on without, with how far play had then come."""
        self.has_said_back = False
        self._accepts_losses = self._random.random() < 0.5
        self._back_at: float | None = None
        self._asked_at: float | None = None
        self._has_voted = self._has_paused = False

    def act(self, sitting: Sitting, chair: Chair, moment: int, now: float) -> None:
        """Once play has begun."""
        self._sit_out_or_come_back(sitting, chair, moment, now)
        with suppress(Refusal):
            self._make_requests(sitting, chair, moment)
        if sitting.seat.chair:
            self._wait_or_play_on(sitting, now)

    def _sit_out_or_come_back(self, sitting: Sitting, chair: Chair, moment: int, now: float) -> None:
        goes_at, seconds = self._scenario.sits_out.get(self._number, (math.inf, 0))
        if self._back_at is None and moment >= goes_at:
            self._back_at = now + seconds
            acts.sit_out(sitting)
        elif chair.sitting_out and self._back_at is not None and now >= self._back_at:
            self._come_back(sitting)
        is_asked = self._number in self._scenario.people and sitting.returns.needs_consent
        if is_asked and (sitting.returns.open_loss is None or self._accepts_losses):
            self._come_back(sitting)

    def _come_back(self, sitting: Sitting) -> None:
        self.has_said_back = True
        acts.come_back(sitting)

    def _make_requests(self, sitting: Sitting, chair: Chair, moment: int) -> None:
        scenario = self._scenario
        if moment >= scenario.pauses.get(self._number, math.inf) and not self._has_paused:
            self._has_paused = True
            chair.propose(PAUSE)
        if moment >= scenario.quits.get(self._number, math.inf) and not chair.leaving:
            acts.leave(sitting)
        for number, votes_at in scenario.voted_away.items():
            if moment >= votes_at and not self._has_voted:
                self._has_voted = True
                players = sitting.seat.state.seating.players.values()
                acts.vote_away(sitting, next(each for each in players if each.name == f"P{number}"))

    def _wait_or_play_on(self, sitting: Sitting, now: float) -> None:
        scenario, state = self._scenario, sitting.seat.state
        if not (self._number in scenario.people or scenario.pauses) or not sitting.roll_call.must_decide:
            self._asked_at = None
            return
        if self._asked_at is None:
            self._asked_at = now
            if self._random.random() < 0.2:
                acts.wait_longer(sitting)
        patience = scenario.people.get(self._number, 0)
        if state.terms.paused:
            patience = max(patience, 2 * LONGEST_PAUSE * scenario.timeout)
        if now >= self._asked_at + patience:
            self.words |= {(state.progress, each.player.seat) for each in sitting.roll_call.away}
            acts.play_on(sitting)
