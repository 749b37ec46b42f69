"""Keeps a state's `Balances` as deals begin and end, and as seats go and come back."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from mentalcards.language import Person
from mentalcards.referee.events import Outcome
from mentalcards.referee.seating.costs import has_stake, is_cheap, unaccepted_loss
from mentalcards.referee.seating.tally import (
    Arrears,
    CutShort,
    Ending,
    OpenLoss,
    Stretch,
    Tally,
    by_fingerprint,
    transfers,
)
from mentalcards.referee.state import State


def note_company(state: State) -> None:
    """As a deal starts: other players or other options begin a new stretch."""
    balances = state.series.balances
    players = frozenset(player.fingerprint for player in state.deal.company.players)
    if (present := Stretch(players, state.terms.options, {})) != balances.present:
        state.series.balances = replace(
            balances, past=_stretches(state), present=present, deals_before=state.series.deals_finished
        )


def note_absence(state: State, seat: Person) -> None:
    """As a seat is declared absent, before the rules hear of it."""
    if has_stake(state, seat):
        state.deal.declared_absent[seat] = state.untold[-1].by


def note_return(state: State, seat: Person) -> None:
    """A peer comes back from a cheap absence unasked, so such a return accepts nothing."""
    if unaccepted_loss(state, seat) is not None:
        state.series.balances = replace(
            state.series.balances, arrears={**state.series.balances.arrears, seat: Arrears()}
        )


def note_signers(state: State, seats: Collection[Person]) -> None:
    """Whoever signs a closing phase has signed the standings, and so its earlier losses."""
    signers = {state.player(seat).fingerprint for seat in seats}
    unsigned = tuple(loss for loss in state.series.balances.open_losses if loss.player.fingerprint not in signers)
    state.series.balances = replace(state.series.balances, open_losses=unsigned)


def note_scores(state: State, scores: Mapping[Person, int]) -> None:
    """As a deal's result, or the cost of a void one, becomes final."""
    balances, ending = state.series.balances, _ending(state, scores)
    arrears, costly = dict(balances.arrears), {loss.player.seat for loss in ending.costly}
    for seat, lost in _lost_by_absence(state, scores).items():
        before = arrears.get(seat, Arrears())
        arrears[seat] = Arrears(before.lost + lost, before.costly or seat in costly)
    state.series.balances = replace(balances, arrears=arrears, open_losses=balances.open_losses + ending.costly)
    if state.series.endings is not None and state.deal.underway:
        state.series.endings.append(ending)


def last_ending(state: State, outcome: Outcome | None) -> Ending | None:
    """Of the deal under way, if it is decided and only lacks signatures, or if all agreed to end the game in it."""
    script = state.deal.script
    if outcome and outcome.status == "complete" and state.deal.underway:
        return _ending(state, {})
    if not script or not script.result or not state.deal.underway or state.missing is not None:
        return None
    scores = dict.fromkeys(script.result.winners, 1) if script.result.scores is None else script.result.scores
    return _ending(state, {player.seat: score for player, score in scores.items()})


def tally_of(state: State, outcome: Outcome | None = None) -> Tally:
    """`outcome` is how the table has ended, if it has."""
    players = {player.fingerprint: player for player in state.seating.players.values()}
    stretches, losses = _stretches(state), state.series.balances.open_losses
    if ending := last_ending(state, outcome):
        return Tally(players, (*stretches, ending.stretch), losses + ending.costly)
    # The others play on when we leave. And blinds that were posted for cards that nobody got are no stakes.
    stopped = outcome if outcome and outcome.status not in ("complete", "left") else None
    if stopped and state.deal.shuffles_verified and any(state.stakes.values()):
        because_of = (stopped.culprit,) if stopped.culprit else ()
        cut_short = CutShort(state.series.deals_finished + 1, by_fingerprint(state.stakes), because_of)
        return Tally(players, stretches, losses, (cut_short,))
    return Tally(players, stretches, losses)


def _stretches(state: State) -> tuple[Stretch, ...]:
    balances, scores = state.series.balances, _by_fingerprint(state, state.seating.standings)
    for stretch in balances.past:
        scores.subtract(stretch.scores)
    if state.series.deals_finished == balances.deals_before and not any(scores.values()):
        return balances.past
    return (*balances.past, replace(balances.present, scores=dict(scores)))


def _ending(state: State, scores: Mapping[Person, int]) -> Ending:
    """A loss is judged by what it came to: a move that an absentee signed last may have raised its stake."""
    deal, named, costly = state.deal, dict(_by_fingerprint(state, scores)), []
    paid = transfers(named)
    for seat, lost in _lost_by_absence(state, scores).items():
        player = state.player(seat)
        # One person may hold two seats, and have won at one what it lost at the other.
        if not is_cheap(state, seat, lost) and (owed := min(lost, -named[player.fingerprint])) > 0:
            voters = tuple(map(state.player, state.seating.voters)) if player in deal.company.players else ()
            shares = transfers({**paid[player.fingerprint], player.fingerprint: -owed})[player.fingerprint]
            by = deal.declared_absent.get(seat, voters)
            costly.append(OpenLoss(player, state.series.deals_finished + 1, owed, by, shares))
    left_out = frozenset(state.player(seat).fingerprint for seat in state.seating.members if _was_left_out(state, seat))
    stretch = replace(state.series.balances.present, scores=named)
    return Ending(deal.began, stretch, left_out & {*stretch.players, *named}, tuple(costly))


def _lost_by_absence(state: State, scores: Mapping[Person, int]) -> dict[Person, int]:
    return {seat: -score for seat, score in sorted(scores.items()) if score < 0 and _was_left_out(state, seat)}


def _was_left_out(state: State, seat: Person) -> bool:
    """Whether the others' word, and not its own moves and cards, decided what this seat got from the deal."""
    deal, player = state.deal, state.player(seat)
    if seat in deal.company.excused or (deal.script and player in deal.script.table.done):
        return False
    return player not in deal.company.players or seat in deal.declared_absent or state.missing is not None


def _by_fingerprint(state: State, scores: Mapping[Person, int]) -> Counter[str]:
    return Counter(by_fingerprint({state.player(seat): score for seat, score in scores.items()}))
