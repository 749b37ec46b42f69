"""One player's computer. It drives a `Node` as a `Runner` does, and has a bot for a player."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import Final

from mentalcards import DealEnded, Move, Outcome, Prompt, Refusal, Regrouped, Terms
from mentalcards.crypto.signatures import SEED_BYTES, SigningKey
from mentalcards.language import Position
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.journal.log import MemoryTranscript
from mentalcards.node.journal.setup import Notes, Setup
from mentalcards.node.node import Node
from mentalcards.node.owner import Owner
from mentalcards.referee.events import Event
from mentalcards.seat import Seat
from simulation.disk import Disk
from simulation.game import GAMES
from simulation.habits import Habits
from simulation.scenario import Scenario

IDLE: Final = "idle"


def file_of(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


class Machine:
    honest = True

    def __init__(self, number: int, scenario: Scenario) -> None:
        self.number, self.name, self.scenario = number, f"P{number}", scenario
        self.random = Random(f"{scenario.seed} {number}")
        self.identity = SigningKey(self.random.randbytes(SEED_BYTES))
        self.disk = Disk(scenario.power_cuts.get(number, ()))
        self.running, self.transcript = False, MemoryTranscript()
        self.moment = 0
        """How many lines it has signed since play began, or since the last regrouping."""
        self.regroupings = 0
        self.speakers: dict[tuple[bytes, Position], set[int]] = {}
        """For each table and phase at which it may have signed, who was then neither out nor excused."""
        self.wait = 0.0
        self.habits = Habits(number, scenario)

    @property
    def seat(self) -> Seat:
        return self.node.sitting.seat

    @property
    def outcome(self) -> Outcome | None:
        return self.seat.referee.outcome if self.node.has_table and not self.node.sitting.waits_for_check else None

    @property
    def has_ended(self) -> bool:
        return self.running and self.outcome is not None and self.outcome.status != "paused"

    @property
    def begun(self) -> bool:
        return self.node.has_table and self.seat.state.series.begun

    @property
    def transcript_bytes(self) -> bytes:
        return file_of(self.transcript.lines)

    def boot(self, now: float) -> None:
        self.disk.recover(self.random)
        self.now, self.transcript = now, MemoryTranscript()
        owner = Owner(
            self.identity,
            lambda: int(self.now * 1000),
            list(GAMES.values()),
            entropy=self.random.randbytes,
            wait=self.wait,
            absence="ask" if self.number in self.scenario.people else "clock",
        )
        self.node: Node = Node(self.disk, self.transcript, owner, now)
        self.running, self._accepted = True, False
        self._thinking: tuple[int, float] | None = None

    def recover(self) -> None:
        scenario = self.scenario
        name = None if self.number in scenario.spectators else self.name
        Notes(self.disk).begin(Setup(name, "", "the host" if self.number else None), b"")
        while self.node.replay():
            pass
        game, players, seats = GAMES[scenario.game], scenario.players, scenario.seats
        terms = Terms.of(game, players=players, seats=seats, deals=scenario.deals, timeout=scenario.timeout)
        self.node.start(None, None if self.number or self.node.has_table else terms)

    def run(self, job: Callable[[], object], now: float) -> list[Event] | None:
        """None if the job says that it changed nothing."""
        node, self.now = self.node, now
        node.set_time(now)
        if job() == IDLE:
            return None
        if not self._accepted and node.snapshot().arrived:
            self._accepted = True
            node.accept_terms()
        if node.has_table:
            self.decide()
        while self.speak():
            self.moment += self.begun
        told = node.flush()
        if any(isinstance(event, Regrouped) for event in told):
            self.regroupings, self.moment = self.regroupings + 1, 0
        deal, writes = self.scenario.late_cuts.get(self.number, (0, 0))
        if any(isinstance(event, DealEnded) and event.number == deal for event in told):
            self.disk.cuts.add(self.disk.writes + writes)
        return told

    def speak(self) -> bool:
        if self.node.has_table:
            state = self.seat.state
            self.speakers[state.table, state.position] = set(state.speakers)
        return self.node.speak()

    def decide(self) -> None:
        if not (chair := self.seat.chair):
            return
        if self.begun:
            self.habits.act(self.node.sitting, chair, self.moment, self.now)
        if not (prompt := chair.prompt()):
            return
        if prompt.consent:
            is_join = any(action.verb == "abstain" for action in prompt.actions)
            chair.play(Move(self.scenario.wary.get(self.number, "agree") if is_join and self.honest else "agree"))
            return
        if not self._thinking or self._thinking[0] != prompt.id:
            self._thinking = prompt.id, self.now + self.scenario.thinking * self.random.uniform(0.5, 1)
        if self.now >= self._thinking[1] and (verb := self.choose(prompt)):
            with suppress(Refusal):
                chair.play(Move(verb))

    def choose(self, prompt: Prompt) -> str | None:
        return self.random.choice(prompt.actions).verb

    def receive(self, feed: Feed, text: str) -> None:
        self.node.receive(feed, text)

    def has_news(self, feed: Feed) -> bool:
        return self.node.has_news(feed)

    def outgoing(self, feed: Feed) -> list[str]:
        return self.node.outgoing(feed)
