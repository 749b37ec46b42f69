"""What absences cost, and what a deal that nobody finished would have come to."""

from collections.abc import Collection
from dataclasses import replace
from typing import Final

from mentalcards.audit.findings import Absence, Unfinished
from mentalcards.errors import GameError
from mentalcards.language import Person
from mentalcards.referee import events
from mentalcards.referee.referee import Referee
from mentalcards.referee.regrouping.regroups import is_majority
from mentalcards.rules import Player
from mentalcards.rules.engine.plan import Reply
from mentalcards.rules.engine.script import Script, forfeits

_TIMES_TOLD: Final = 4


class Absences:
    def __init__(self) -> None:
        self.regroupings: list[events.Regrouped] = []
        self.found: list[Absence] = []
        self._unsettled: list[int] = []

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.Regrouped):
            self._unsettled += [len(self.found)] if event.deal else []
            self.regroupings.append(event)
            absence = Absence(event.absent, event.by, event.awaited, event.lacked, event.deal, event.voted_away)
            self.found.append(replace(absence, void=event.void_deal is not None))
        elif isinstance(event, events.DealEnded | events.Voided):
            void = isinstance(event, events.Voided)
            for index in self._unsettled:
                cost = {player: -event.scores.get(player, 0) for player in self.found[index].absent}
                self.found[index] = replace(self.found[index], cost=cost, void=void)
                self.regroupings[index] = replace(
                    self.regroupings[index], void_deal=self.found[index].deal if void else None
                )
            self._unsettled = []


def unfinished_deal(referee: Referee) -> Unfinished | None:
    """For a referee that has stopped. This drives its rules on, so nothing else may be asked of it afterwards."""
    state, script = referee.state, referee.state.deal.script
    if not script or not state.deal.underway or referee.game_error:
        return None
    culprit = referee.outcome and referee.outcome.culprit
    gone, stakes = {*([culprit.seat] if culprit else _holding_up(referee)), *(state.missing or ())}, state.stakes
    move = referee.undecided.sole_move() if referee.undecided and state.missing is None and not culprit else None
    try:
        if move and move.move:
            if not referee.regrouping.leavers:
                gone.discard(move.sender)
            script.resume(Reply({move.move.player: move.move}))
            stakes = state.stakes
        decided = script.result is not None and state.missing is None
        if not decided and state.protocol.lets_seats_go_out:
            _go_on_without(script, referee, gone)
    except GameError:
        return None
    if result := script.result if state.missing is None else None:
        scores = dict(dict.fromkeys(result.winners, 1) if result.scores is None else result.scores)
    if not result or (culprit and scores.get(culprit, 0) > 0):
        decided = False
        others = [seat for seat in state.seating.voters if seat not in gone]
        lost = forfeits(stakes, {*gone, *state.deal.company.absent}, others) if others else {}
        scores = {state.player(seat): score for seat, score in lost.items()}
    awaited: tuple[Player, ...] = tuple(map(state.player, sorted(gone)))
    return Unfinished(state.series.deals_finished + 1, awaited, stakes, scores, decided)


def _holding_up(referee: Referee) -> Collection[Person]:
    """Honest seats sign nothing once anyone has left the table. A leaver with no awaited seat to blame is the cause."""
    awaited, first = referee.phase.awaited, next(iter(referee.regrouping.leavers), None)
    if first and (first.by.issuperset(awaited) or not is_majority(first.by, referee.state.seating.quorums)):
        return [first.line.seat]
    return () if referee.state.terms.paused and not referee.phase.lines else awaited


def _go_on_without(script: Script, referee: Referee, gone: set[int]) -> None:
    """As far as the rules get with no more cards and no more moves."""
    deal = referee.state.deal
    deal.company.lose(gone)
    for _ in range(_TIMES_TOLD):
        if script.result or script.void or not deal.company.absent:
            return
        if script.request.commands:
            script.lose(referee.layout_as_known)
        elif deal.company.untold:
            script.hear_of_absence(deal.layout)
