"""Whether each absence was deserved, and each absence and late seat decided by those who had to decide it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mentalcards import language as lang
from mentalcards.language import Person
from mentalcards.referee.lines.line import Line
from mentalcards.referee.regrouping.regroups import Quorums, is_majority
from mentalcards.referee.state import State
from simulation.game import CHEAP
from simulation.machine import Machine
from simulation.scenario import Scenario


class _Sight(NamedTuple):
    """What one machine knew when its last job was done."""

    node: object
    lines: int
    seats: int
    progress: int
    quorums: Quorums
    paused: bool
    stakes: dict[Person, int]
    """Of those who are still in an undecided deal."""
    overdue: tuple[Person, ...]


class Absences:
    def __init__(self, scenario: Scenario, as_linked: Callable[[], Scenario]) -> None:
        """`as_linked` has the links as they are: until play has begun, a guest's only link is to the host."""
        self._scenario, self._as_linked = scenario, as_linked
        self._sights: dict[Machine, _Sight] = {}
        self._judged: set[tuple[str, int]] = set()
        self._stopped: set[int] = set()

    def watch(self, machine: Machine) -> str | None:
        """For an honest machine, after each job once play has begun. Returns the promise that is broken, if any."""
        state, before = machine.seat.state, self._sights.get(machine)
        if machine.outcome and machine.outcome.status != "paused":
            self._stopped.add(machine.number)
        self._sights[machine] = _Sight(
            machine.node,
            len(machine.disk.lines),
            len(state.seating.members),
            state.progress,
            state.seating.quorums,
            state.terms.paused,
            _live_stakes(state),
            tuple(machine.node.sitting.clock.overdue) if machine.number in self._scenario.people else (),
        )
        if not before or before.node is not machine.node:
            return None
        if machine.seat.me in before.quorums[-1] and (unwelcome := self._unwelcome(state, before)):
            return unwelcome
        return self._left_out(state, before) or self._by_clock_alone(machine, before)

    def _unwelcome(self, state: State, before: _Sight) -> str | None:
        scenario = self._scenario
        for seat in range(max(before.seats, scenario.players), len(state.seating.members)):
            voters = {int(state.player(each).name[1:]) for each in before.quorums[-1]}
            answers = [scenario.wary[each] for each in voters - scenario.cheats if each in scenario.wary]
            if "disagree" in answers or 2 * len(answers) >= len(voters):
                return f"people decide: {state.player(seat)} was seated, though of {len(voters)} some said {answers}"
        return None

    def _left_out(self, state: State, before: _Sight) -> str | None:
        """An honest player who is there can be left out only by a majority that is dishonest, or cut off from it."""
        scenario = self._scenario
        for seat, why in state.seating.out.items():
            player = state.player(seat)
            if why != "absent" or (player.name, state.seating.times_out(seat)) in self._judged:
                continue
            self._judged.add((player.name, state.seating.times_out(seat)))
            steady = scenario.steady - self._stopped
            if (number := int(player.name[1:])) in steady:
                friends = {f"P{each}" for each in self._as_linked().reached_from(number, steady)}
                others = {seat for seat, each in state.seating.players.items() if each.name not in friends}
                if not is_majority(others, before.quorums):
                    return f"never left out: {player.name} was there, and only seats {others} could have missed it"
        return None

    def _by_clock_alone(self, machine: Machine, before: _Sight) -> str | None:
        me, is_person = machine.seat.me, machine.number in self._scenario.people
        for line, seat in _missing(machine.disk.lines[before.lines :]):
            if line.seat != me or (before.progress, seat) in machine.habits.words:
                continue
            if before.paused:
                return f"people decide: {machine.name} missed seat {seat} at a paused table, unasked"
            if is_person and before.stakes.get(seat, 0) > (CHEAP if self._scenario.game == "antes" else 0):
                said = {
                    each.seat
                    for each, about in _missing(machine.disk.lines)
                    if (each.after, about) == (line.after, seat)
                }
                if me in before.stakes or not before.stakes.keys() - before.overdue <= said:
                    return f"people decide: {machine.name} missed seat {seat}, which had a stake, unasked"
        return None


def _live_stakes(state: State) -> dict[Person, int]:
    deal = state.deal
    if not deal.script or deal.script.result or state.missing is not None:
        return {}
    gone = {*deal.company.excused, *deal.company.absent}
    return {player.seat: stake for player, stake in state.stakes.items() if player.seat not in gone}


def _missing(texts: Sequence[str]) -> list[tuple[Line, Person]]:
    lines = [Line.parse(text) for text in texts if " Missing " in text[:40]]
    messages = ((line, line.messages()[0]) for line in lines)
    return [(line, seat) for line, message in messages if isinstance(message, lang.Missing) for seat in message.persons]
