"""The ledger of a game of poker, over the files of every player, and over others that the cheats make up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random

from mentalcards import Audit, CameBack, Committed, DealEnded, Player, Regrouped, Tally, Voided, tally_audits
from mentalcards import language as lang
from mentalcards.referee.events import Event
from mentalcards.referee.lines.line import ASIDE_ROUND, Line
from mentalcards.referee.seating.tally import transfers
from simulation.game import CHEAP
from simulation.machine import Machine, file_of
from simulation.scenario import Scenario


class Ledger:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._left_in_deal: defaultdict[object, set[Player]] = defaultdict(set)
        self._folded: defaultdict[object, set[Player]] = defaultdict(set)
        self._ever_absent: set[str] = set()
        self._came_back: set[str] = set()
        self._unsigned: dict[str, int] = {}
        """By name: a costly loss by a player who had neither folded nor shown its card."""

    def watch(self, machine: Machine, event: Event) -> None:
        """For all that an honest machine is told."""
        absent, folded = self._left_in_deal[machine.node], self._folded[machine.node]
        match event:
            case Committed(_, player, lang.Play("fold")):
                folded.add(player)
            case Regrouped():
                absent.update(event.absent)
                self._ever_absent.update(player.name for player in event.absent)
            case CameBack(player):
                self._came_back.add(player.name)
            case DealEnded():
                shown = {pile.owner for pile in event.piles if any(card.open for card in pile.cards)}
                cheap = CHEAP if self._scenario.game == "antes" else 0
                for player in absent - folded - shown if not machine.node.earlier else ():
                    if (loss := -event.scores.get(player, 0)) > cheap:
                        self._unsigned[player.name] = loss
        if isinstance(event, DealEnded | Voided):
            absent.clear()
            folded.clear()

    def fault(self, machines: Sequence[Machine], audit: Callable[[bytes], Audit]) -> str | None:
        honest = [machine for machine in machines if machine.honest]
        files = {file_of(lines): None for each in machines for lines in (each.transcript.lines, *each.transcript.kept)}
        if not (audits := [audit(file) for file in files if file]):
            return None
        tally = tally_audits(audits)
        late = _finished_elsewhere([audit(each.transcript_bytes) for each in honest if each.transcript.lines])
        if fault := self._fault_in(tally, honest, late):
            return fault
        if forged := [audit(file) for machine in machines if not machine.honest for file in self._forgeries(machine)]:
            with_forged = tally_audits([*forged, *audits])
            if with_forged.settled != tally.settled:
                return f"the cheats' files change what is settled from {tally.settled} to {with_forged.settled}"
            return self._fault_in(with_forged, honest, late)
        return None

    def _fault_in(self, tally: Tally, honest: Sequence[Machine], late: Counter[str]) -> str | None:
        names = {fingerprint: player.name for fingerprint, player in tally.players.items()}
        left_open, counted = Counter[str](), Counter[str]()
        for loss in tally.open_losses:
            left_open[loss.player.name] += loss.amount
        for stretch in tally.stretches:
            counted.update({names[fingerprint]: score for fingerprint, score in stretch.scores.items()})
        if sum(tally.settled.values()):
            return f"what is settled does not add up to 0: {tally.settled}"
        for machine in honest:
            name = machine.name
            if name in map(names.get, tally.cheats):
                return f"{name} is called a cheat"
            is_willing = machine.number not in self._scenario.people or machine.habits.has_said_back
            if not (is_willing and name in self._came_back) and left_open[name] < self._unsigned.get(name, 0):
                return f"{name} must pay {self._unsigned[name]}, which it lost on the others' word"
        if not any(machine.transcript.kept for machine in honest):
            for machine in honest:
                if machine.running and machine.outcome and machine.outcome.status == "complete":
                    standings = {
                        each.name: score for each, score in machine.seat.state.seating.named_standings().items()
                    }
                    standings = {name: score + late[name] for name, score in standings.items()}
                    if counted != Counter(standings) or not left_open.keys() <= self._ever_absent:
                        return f"{machine.name} ended on {standings}, not {dict(counted)} with {dict(left_open)} open"
        return None

    def _forgeries(self, cheat: Machine) -> Iterator[bytes]:
        """Its file cut short at a line of its own, and the same with that line signed twice."""
        lines = cheat.transcript.lines
        parsed = list(map(Line.parse, lines))
        own = [
            index for index, line in enumerate(parsed) if line.seat == cheat.seat.me and line.at.round != ASIDE_ROUND
        ]
        if own[1:]:
            line = parsed[cut := Random(f"{self._scenario.seed} forgery").choice(own[1:])]
            twin = cheat.seat.signer.sign(line.version, line.table, line.at, line.seat, line.after, line.messages())
            yield file_of(lines[: cut + 1])
            yield file_of([*lines[: cut + 1], str(twin)])


def _finished_elsewhere(audits: Sequence[Audit]) -> Counter[str]:
    """What the ledger adds to the standings, where an absentee's own file shows that it played a deal to the end."""
    added, final = Counter[str](), next((each for each in audits if each.complete), None)
    names = {player.fingerprint: player.name for each in audits for player in each.players}
    for ours in final.marks.endings if final else ():
        others = (ending for each in audits for ending in each.marks.endings if ending.began == ours.began)
        if fuller := next((each for each in others if each.left_out < ours.left_out), None):
            added.update({names[key]: score for key, score in fuller.stretch.scores.items()})
            added.subtract({names[key]: score for key, score in ours.stretch.scores.items()})
            # A second draw can have another loser, who has signed that loss too.
            for payer, shares in transfers(ours.stretch.scores).items():
                if payer not in ours.left_out and fuller.stretch.scores.get(payer, 0) >= 0:
                    added.update({names[key]: share for key, share in shares.items()})
                    added[names[payer]] -= sum(shares.values())
    return added
