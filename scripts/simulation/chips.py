"""What a deal of `Pot` must come to, worked out from every player's secrets and the moves that they signed.

Silence may do what folding would, and nothing more. The exceptions are those of docs/auditors/security.md: a deal
is void while nobody who stays has seen a card, and a run-out deals the board anew, at the price of a stake.
"""

from collections import defaultdict

from mentalcards import Committed, DealEnded, Player, Regrouped, Voided
from mentalcards import language as lang
from mentalcards.crypto.group import multiply
from mentalcards.crypto.locks import SecretLocks, public_face
from mentalcards.referee.events import Event
from mentalcards.rules.engine.cards.layout import Spot
from simulation.game import ANTE, BET, FACES, RUN_OUT, best
from simulation.machine import Machine

_BY_FACE = {public_face(name): name for name in FACES}


class _Deal:
    def __init__(self) -> None:
        self.moves: dict[Player, str] = {}
        self.absent: set[Player] = set()


class Chips:
    def __init__(self) -> None:
        self._locks: dict[int, SecretLocks] = {}
        self._truth: dict[int, tuple[dict[int, str], str]] = {}
        """For each deal, the cards that were first dealt to the seats and to the board."""
        self._deals: defaultdict[object, _Deal] = defaultdict(_Deal)

    def watch(self, machine: Machine) -> None:
        seat, state = machine.seat, machine.seat.state
        if seat.me is not None:
            self._locks[seat.me] = seat.vault.locks(state.seating.members[seat.me].locks)
        deal = state.deal
        deck, seats = deal.layout.piles.get(Spot(None, "deck"), ()), [player.seat for player in deal.company.players]
        if (
            deck
            and deck[0] not in self._truth
            and state.question
            and not deal.company.absent
            and deck[0] in deal.custody.keyrings
        ):
            cards = [*(deal.layout.piles[Spot(each, "hand")][0] for each in seats), deck[0]]
            pairs = [deal.custody.pairs[card] for card in cards]
            faces = [pair.unlock(multiply(self._locks[each].lock, pair.a) for each in seats) for pair in pairs]
            *held, board = (_BY_FACE[face] for face in faces)
            self._truth[deck[0]] = dict(zip(seats, held, strict=True)), board

    def gain_by_silence(self, machine: Machine, event: Event) -> str | None:
        """What is wrong with this result, for a machine that has been told the whole deal."""
        deal = self._deals[machine.node]
        match event:
            case Committed(_, player, lang.Play(verb)):
                deal.moves[player] = verb
            case Regrouped(absent):
                deal.absent.update(absent if event.deal else ())
            case Voided():
                del self._deals[machine.node]
                return "moves had been made in it" if deal.moves else None
            case DealEnded():
                del self._deals[machine.node]
                return self._judge(deal, event) if not machine.node.earlier else None
        return None

    def _judge(self, deal: _Deal, ended: DealEnded) -> str | None:
        paid = {player: ANTE + BET * (deal.moves.get(player) == "bet") for player in ended.scores}
        live = [player for player in paid if deal.moves.get(player) != "fold" and player not in deal.absent]
        for player in paid.keys() - set(ended.winners) if ended.winners else ():
            if ended.scores[player] != -paid[player]:
                return f"{player} had put in {paid[player]}"
        if ended.summary == RUN_OUT:
            staked = [player for player in deal.absent if player not in ended.winners]
            return None if staked else "nobody paid for its run-out"
        deck = next(pile.cards[0].id for pile in ended.piles if pile.name == "deck")
        if deck not in self._truth or not live or not ended.winners:
            return None
        held, board = self._truth[deck]
        rightful = best({player: held[player.seat] for player in {*live, *ended.winners}}, board)
        return None if ended.winners == (rightful,) else f"the cards that were dealt gave it to {rightful}"
