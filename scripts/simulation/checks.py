"""The promises, checked from outside: on what crosses the links, and on what each honest player is told."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from mentalcards import Audit, DealEnded, Regrouped, audit_transcript
from mentalcards import language as lang
from mentalcards.referee.events import Event
from mentalcards.referee.lines.line import ASIDE_ROUND, VOTE_PHASE, Line
from simulation.absences import Absences
from simulation.chips import Chips
from simulation.game import GAMES
from simulation.ledger import Ledger
from simulation.machine import Machine
from simulation.scenario import Scenario

_VERDICTS = {"complete": "fair", "cheating": "cheating", "abandoned": "incomplete", "left": "incomplete"}


class Broken(Exception):
    """A promise was broken. The text begins with its name."""


class Checks:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._signed: dict[bytes, bytes] = {}
        self._chips, self._ledger = Chips(), Ledger(scenario)
        self.absences: Absences | None = None
        """Only for a world that runs by itself: a test may silence players whom the scenario calls faithful."""
        self._results: dict[object, object] = {}
        self.absent: set[str] = set()

    def told(self, machine: Machine, events: Iterable[Event]) -> None:
        if self._scenario.is_poker and machine.begun:
            self._chips.watch(machine)
        if not machine.honest:
            return
        if self.absences and machine.begun and (broken := self.absences.watch(machine)):
            raise Broken(broken)
        for event in events:
            self._ledger.watch(machine, event)
            if isinstance(event, DealEnded):
                self._finalise(machine, f"deal {event.number}", (event.digest, event.winners, event.standings))
            if self._scenario.is_poker and (gain := self._chips.gain_by_silence(machine, event)):
                raise Broken(f"silence never pays: {machine.name} was told {event}, and {gain}")
            if isinstance(event, Regrouped):
                self.absent.update(player.name for player in event.absent)
        outcome = machine.outcome
        if outcome and outcome.culprit and int(outcome.culprit.name[1:]) not in self._scenario.cheats:
            raise Broken(f"never blamed: {machine.name} blames {outcome.culprit}: {outcome.reason}")
        if outcome and outcome.status == "complete":
            state = machine.seat.state
            self._finalise(machine, f"the digest of table {state.table.hex()[:8]}", outcome.digest)
            for player, score in state.seating.named_standings().items():
                self._finalise(machine, f"the score of {player}", score)

    def sent(self, machine: Machine, text: str) -> None:
        if text.startswith("{") or not machine.honest:
            return
        line = Line.parse(text)
        if line.seat != machine.seat.me or line.at.round == ASIDE_ROUND:
            return
        if line.slot not in self._signed:
            self._signed[line.slot] = line.content
            if any(isinstance(each, lang.Reveal | lang.Private | lang.Disclose) for each in line.messages()):
                self._check_release(machine, line)
        elif self._signed[line.slot] != line.content:
            raise Broken(f"never sign twice: {machine.name} sent two lines for {line.at}")

    def ended(self, machines: Sequence[Machine], scenario: Scenario) -> None:
        """`scenario` has the links as they were: a dishonest host can keep its guests from ever meeting."""
        faithful = [machines[number] for number in sorted(scenario.faithful)]
        for machine in faithful:
            if not machine.has_ended or not (outcome := machine.outcome):
                if not scenario.can_finish and machine.node.sitting.giving_up.as_after_a_pause:
                    continue  # It gave up and was restarted, so now it waits for the others.
                if not scenario.can_finish and machine.seat.state.terms.paused:
                    continue  # A paused table waits for as long as it takes.
                if self.absent and not machine.begun and not machine.seat.referee.phase.awaited:
                    continue  # They have regrouped in the lobby, where a seat is now free.
                raise Broken(f"finish: {machine.name} never came to an end")
            if scenario.can_finish and outcome.status == "abandoned":
                raise Broken(f"finish: {machine.name} gave up: {outcome.reason}")
            if scenario.can_finish and machine.name in self.absent:
                raise Broken(f"finish: {machine.name} was there, and was declared absent")
        if faithful and all(each.outcome and each.outcome.status == "complete" for each in faithful):
            for number in scenario.reached_from(faithful[0].number, scenario.steady) & set(scenario.spectators):
                if machines[number].running and not machines[number].outcome:
                    raise Broken(f"finish: the spectator P{number} never saw the end")
        audit = cache(partial(audit_transcript, games=GAMES.values()))
        for machine in machines:
            if machine.honest and machine.running and machine.outcome:
                _check_audit(machine, audit(machine.transcript_bytes))
        if scenario.is_poker and (fault := self._ledger.fault(machines, audit)):
            raise Broken(f"owe only what you signed: {fault}")

    def _finalise(self, machine: Machine, what: str, result: object) -> None:
        if self._results.setdefault(what, result) != result:
            raise Broken(f"one result: {machine.name} has {result} for {what}, and another has {self._results[what]}")

    def _check_release(self, machine: Machine, key: Line) -> None:
        """Its sender must hold every speaker's ballot, and every speaker's digest since the last thing hidden."""
        journal = [line for line in map(Line.parse, machine.disk.lines) if line.at.round != ASIDE_ROUND]
        held = journal[: next(index for index, line in enumerate(journal) if line.content == key.content)]
        hiding = ("Commit ",) if key.text.startswith("Disclose ") else ("Lock ", "Rows ")
        since = held[max(index for index, line in enumerate(held) if line.text.startswith(hiding)) :]
        here = [line for line in held if line.table == key.table]
        step = [line for line in here if line.at[:2] == key.at[:2]]
        moved = max((line.at[:2] for line in here if line.text.startswith("Play ")), default=key.at[:2])
        if key.at.step - moved[0] <= 2 and all(line.at.phase != VOTE_PHASE for line in step):
            step = [line for line in here if line.at[:2] == moved]  # The votes on that move carry this step.
        # A step that a regrouping cut short goes on at the successor, whose first lines stand for its ballots.
        opening = max(VOTE_PHASE, min((line.at.phase for line in step), default=0))
        voted = {line.seat for line in step if line.at.phase <= opening}
        verified = {line.seat for line in since if "Verify " in line.text}
        if lacking := machine.speakers[key.table, key.position] - (voted & verified):
            raise Broken(f"no early key: {machine.name} released one at {key.at} without the word of seats {lacking}")


def _check_audit(machine: Machine, audit: Audit) -> None:
    outcome = machine.outcome
    assert outcome
    if (audit.verdict, audit.culprit, audit.digest) != (_VERDICTS[outcome.status], outcome.culprit, outcome.digest):
        raise Broken(
            f"audit agrees: {machine.name} ended as {outcome}, but its audit is {audit.verdict}: {audit.reason}"
        )
