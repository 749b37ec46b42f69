"""Cheats who work together, and know nothing of the roll call but the names of its lines.

They follow one random tactic after another. A tactic says which kinds of line they keep from whom, whose lines they
ignore, and what they sign that an honest peer would not. It ends just before or just after a timeout, or at the
moment when an honest player signs `Missing` or `Regroup`. Whatever the next one does not hold back then goes out.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Final, Literal, TypeAlias

from mentalcards import language as lang
from mentalcards.language import Person, Position
from mentalcards.node.gossip.feed import Feed
from mentalcards.referee.lines.line import REGROUP_ROUND, Line
from mentalcards.referee.phases.digests import Confirming
from simulation.cheat import sign, sign_regroup
from simulation.machine import Machine
from simulation.scenario import Scenario

_Kind: TypeAlias = Literal["play", "Confirming", "Missing", "Regroup", "relayed"]
_ROLL_CALL: Final = re.compile(r"mc\d \S+ (Missing|Regroup) ")
_SHORTEST_LIMIT: Final = 3.0
"""What a seat that has folded gets in place of a timeout."""


def _choice(random: Random, chance: float) -> Callable[[_Kind, Hashable], bool]:
    """Yes or no for each kind and player, the same each time. It may go by the kind alone, or the player alone."""
    answers: dict[Hashable, bool] = defaultdict(lambda: random.random() < chance)
    by = random.choice([slice(1), slice(1, 2), slice(1, 2), slice(2)])
    return lambda kind, player: answers[(kind, player)[by]]


class Tactic:
    def __init__(self, random: Random, now: float, timeout: float, stubbornness: float) -> None:
        self.holds = _choice(random, random.choice([0, 0, 0.2, 0.5, 0.8]))
        """Whether they keep a kind of line from the neighbour with a key."""
        self.ignores = _choice(random, random.choice([0, 0.5, 0.5]))
        """Whether they ignore a kind of line from the player with a seat."""
        self.stalls = random.random() < stubbornness
        """Whether they sign no line of play. Unlike holding one back, that leaves them free to regroup."""
        self.seconds = random.random() < 0.5
        """Whether they add their names to each `Missing` that they have ever heard against an honest player."""
        self.confesses = random.random() < 0.3
        """Whether they do so against each other too, to complete a certificate when it suits them."""
        self.bids = random.random() < 0.15
        """Whether each signs a `Regroup` of its own making."""
        self.cues = [kind for kind in ("Missing", "Regroup") if random.random() < 0.6]
        limit = random.choice([0, 0, _SHORTEST_LIMIT, timeout, timeout, 2 * timeout, 4 * timeout])
        self.ends = now + abs(limit + random.choice([random.uniform(-1, 1), random.uniform(0, 7)]))


class Plot:
    """What the cheats share."""

    def __init__(self, scenario: Scenario, wake_at: Callable[[float], object]) -> None:
        self.random, self._timeout, self._wake_at = Random(f"{scenario.seed} plot"), scenario.timeout, wake_at
        self._stubbornness = self.random.choice([0.1, 0.4, 0.8, 1])
        self.tactic: Tactic | None = None
        self.may_begin = False
        """Not before the players have made their links."""
        self.keys: set[bytes] = set()
        self.seats: set[Person] = set()
        self.heard: dict[Hashable, Line] = {}
        """Each honest `Missing` and `Regroup`."""

    def change(self, now: float) -> None:
        self.tactic = Tactic(self.random, now, self._timeout, self._stubbornness)
        self._wake_at(now)
        self._wake_at(self.tactic.ends)

    def overhear(self, kind: _Kind, line: Line, now: float) -> None:
        message = line.messages()[0]
        gist = line.seat, line.table, line.at, message.persons if isinstance(message, lang.Missing) else kind
        if gist[-1] and gist not in self.heard:
            self.heard[gist] = line
            if self.tactic and kind in self.tactic.cues:
                self.change(now)


class Plotter(Machine):
    """An honest node, with the plot between it and its links."""

    honest = False

    def __init__(self, number: int, scenario: Scenario, plot: Plot) -> None:
        super().__init__(number, scenario)
        self.wait, self._plot = math.inf, plot
        self._held: dict[bytes, dict[str, _Kind]] = defaultdict(dict)
        self._confirmings: set[tuple[bytes, Position]] = set()
        self._seconded: set[Hashable] = set()
        self._has_bid: Tactic | None = None

    def decide(self) -> None:
        plot, seat = self._plot, self.seat
        plot.keys.add(self.node.key.public)
        plot.seats.update(() if seat.me is None else [seat.me])
        is_time = self.now >= plot.tactic.ends if plot.tactic else self.moment >= self.scenario.plot_begins
        if is_time and plot.may_begin:
            plot.change(self.now)
        super().decide()
        if plot.tactic and seat.chair:
            if plot.tactic.seconds:
                self._second()
            if plot.tactic.bids and self._has_bid is not plot.tactic and seat.chair:
                self._has_bid = plot.tactic
                self._bid()

    def speak(self) -> bool:
        if self.node.has_table and isinstance(phase := self.seat.referee.phase, Confirming):
            self._confirmings.add((self.seat.state.table, phase.at))
        return not (self._plot.tactic and self._plot.tactic.stalls) and super().speak()

    def receive(self, feed: Feed, text: str) -> None:
        plot = self._plot
        if _ROLL_CALL.match(text) and (line := Line.parse(text)).seat not in plot.seats:
            plot.overhear(kind := self._kind(line), line, self.now)
            if plot.tactic and plot.tactic.ignores(kind, line.seat):
                return
        super().receive(feed, text)

    def has_news(self, feed: Feed) -> bool:
        return super().has_news(feed) or any(self._lets_go(kind, feed) for kind in self._held[feed.key].values())

    def outgoing(self, feed: Feed) -> list[str]:
        held, frames = self._held[feed.key], []
        for text in super().outgoing(feed):
            if text.startswith("{"):
                frames.append(text)
            else:
                line = Line.parse(text)
                held[text] = self._kind(line) if line.seat in self._plot.seats else "relayed"
        lines = [text for text, kind in held.items() if self._lets_go(kind, feed)]
        for text in lines:
            del held[text]
        return lines + frames

    def _lets_go(self, kind: _Kind, feed: Feed) -> bool:
        plot = self._plot
        return not plot.tactic or feed.key in plot.keys or not plot.tactic.holds(kind, feed.key)

    def _kind(self, line: Line) -> _Kind:
        if line.text.startswith("Missing "):
            return "Missing"
        if line.text.startswith("Regroup "):
            return "Regroup"
        return "Confirming" if (line.table, line.position) in self._confirmings else "play"

    def _second(self) -> None:
        for gist, line in list(self._plot.heard.items()):
            if gist not in self._seconded and isinstance(message := line.messages()[0], lang.Missing):
                self._seconded.add(gist)
                if self._plot.tactic and (self._plot.tactic.confesses or self._plot.seats.isdisjoint(message.persons)):
                    sign(self.seat, line.table, line.at, line.after, message)

    def _bid(self) -> None:
        """For about the number that the honest have reached, and for their survivors or for any."""
        random, state = self._plot.random, self.seat.state
        theirs = [line for line in self._plot.heard.values() if line.at.round == REGROUP_ROUND]
        number = max([state.attempt, *(line.at.step for line in theirs)]) + random.choice([0, 1, 1, 2, 3, 100])
        by: Sequence[Person] = [seat for seat in state.seating.seated if random.random() < 0.7]
        if theirs and random.random() < 0.5 and isinstance(last := theirs[-1].messages()[0], lang.Regroup):
            by = last.by
        sign_regroup(self.seat, number, by)
