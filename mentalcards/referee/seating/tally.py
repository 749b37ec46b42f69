"""Who has won and lost what at one table, and which of the losses their players have not signed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mentalcards.language import Person
from mentalcards.rules import Player


@dataclass(frozen=True)
class Stretch:
    """Deals that the same players played under the same options. Players are fingerprints here."""

    players: frozenset[str]
    options: Mapping[str, str]
    scores: Mapping[str, int]
    """Settled or not. They may name someone who was not dealt in, such as for a tournament's blinds."""


@dataclass(frozen=True)
class OpenLoss:
    """What a costly absence took from a player who has signed no later result."""

    player: Player
    deal: int
    amount: int
    by: tuple[Player, ...]
    """Who declared the absence. Nobody, if the player was not dealt in."""
    paid_to: Mapping[str, int]
    """Who got it, by fingerprint."""


@dataclass(frozen=True)
class CutShort:
    """A deal that silence or cheating stopped before the rules had decided it. None of it is settled."""

    deal: int
    stakes: Mapping[str, int]
    """By fingerprint, for everyone who was dealt in."""
    because_of: tuple[Player, ...]
    scores: Mapping[str, int] = field(default_factory=dict)
    """What the rules give without those players, or else their forfeit. Only an audit works this out."""


@dataclass(frozen=True)
class Tally:
    """The scores of one table, with a deal that the rules have decided but not all have signed."""

    players: Mapping[str, Player] = field(default_factory=dict)
    """By fingerprint: everyone who has sat."""
    stretches: tuple[Stretch, ...] = ()
    open_losses: tuple[OpenLoss, ...] = ()
    cut_short: tuple[CutShort, ...] = ()
    cheats: frozenset[str] = frozenset()
    """From `tally_audits`: the fingerprints that the files convict, alone or together."""

    @property
    def settled(self) -> dict[str, int]:
        """Each fingerprint's standing, without the open losses."""
        nets = Counter(dict.fromkeys(self.players, 0))
        for stretch in self.stretches:
            nets.update(stretch.scores)
        for loss in self.open_losses:
            nets[loss.player.fingerprint] += loss.amount
            nets.subtract(loss.paid_to)
        return dict(nets)


@dataclass(frozen=True)
class Ending:
    """How one deal came out on one branch of the history."""

    began: bytes
    """The history from which the deal started. Branches that part within a deal share it."""
    stretch: Stretch
    """Of this deal alone."""
    left_out: frozenset[str]
    """Those who did not play it to the end."""
    costly: tuple[OpenLoss, ...]


class Arrears(NamedTuple):
    """What a seat has lost by absence since its player last accepted a loss."""

    lost: int = 0
    costly: bool = False


@dataclass(frozen=True)
class Balances:
    """What a `State` keeps of all this. A plain deal leaves it as it was, so that a recap can stand for that deal."""

    arrears: Mapping[Person, Arrears] = field(default_factory=dict)
    open_losses: tuple[OpenLoss, ...] = ()
    past: tuple[Stretch, ...] = ()
    present: Stretch = field(default_factory=lambda: Stretch(frozenset(), {}, {}))
    """It has no scores: they are the standings, less those of the past."""
    deals_before: int = 0
    """How many deals were finished when the present stretch began."""


def by_fingerprint(scores: Mapping[Player, int]) -> dict[str, int]:
    summed: Counter[str] = Counter()
    for player, score in scores.items():
        summed[player.fingerprint] += score
    return dict(summed)


def transfers(scores: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """By loser, what each winner got of its loss: a share in proportion to what that winner won."""
    due = {winner: score for winner, score in sorted(scores.items()) if score > 0}
    paid: dict[str, dict[str, int]] = {loser: {} for loser, score in sorted(scores.items()) if score < 0}
    for loser, shares in paid.items():
        pool = sum(due.values())
        left = min(-scores[loser], pool)
        for winner, claim in due.items():
            if share := left and left * claim // pool:
                shares[winner], due[winner], left = share, claim - share, left - share
            pool -= claim
    return paid
