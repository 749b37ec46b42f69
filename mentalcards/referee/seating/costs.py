"""What an absence costs, from the public state alone. A clock may decide a cheap one, and only people a costly one."""

from typing import NamedTuple

from mentalcards.language import Person
from mentalcards.referee.seating.tally import Arrears
from mentalcards.referee.state import State


class Cost(NamedTuple):
    cheap: bool
    """Whether a clock may decide this absence."""
    stake: int
    """What the absentee would lose now, or 0 if the game has no such number."""


def cost_of_absence(state: State, seat: Person) -> Cost:
    """Were the seat left out now."""
    stake = state.stakes.get(state.player(seat), 0) if has_stake(state, seat) else None
    return Cost(is_cheap(state, seat, stake), stake or 0)


def is_cheap(state: State, seat: Person, stake: int | None) -> bool:
    """`stake` is None for a seat that has no part in a deal."""
    limits, player = state.deal.script.table.cheap if state.deal.script else {}, state.player(seat)
    if player not in limits:
        return stake is None
    limit, lost = limits[player], state.series.balances.arrears.get(seat, Arrears()).lost
    return limit is not None and (stake is None or lost + stake <= limit)


def has_stake(state: State, seat: Person) -> bool:
    """Whether it is in a deal that is under way and undecided, and is neither excused, folded nor absent."""
    deal = state.deal
    if not deal.underway or seat not in deal.company.present or seat in (state.missing or ()):
        return False
    return not deal.script or not (deal.script.result or state.player(seat) in deal.script.table.done)


def unaccepted_loss(state: State, seat: Person) -> int | None:
    """All that a seat has lost by absence, once that is no longer cheap. Its next `Back` accepts it."""
    lost, costly = state.series.balances.arrears.get(seat, Arrears())
    return lost if costly else None


def loss_to_accept(state: State, seat: Person) -> int | None:
    """What a seat would accept by playing on: also what it is losing now, and what its key lost at an earlier seat."""
    player, arrears = state.player(seat), state.series.balances.arrears.get(seat, Arrears())
    stake = state.stakes.get(player, 0) if seat in state.deal.declared_absent else 0
    if arrears.costly or (stake and not is_cheap(state, seat, stake)):
        return arrears.lost + stake
    own = (loss for loss in state.series.balances.open_losses if loss.player.fingerprint == player.fingerprint)
    return sum(loss.amount for loss in own) or None
