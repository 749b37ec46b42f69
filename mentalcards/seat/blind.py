"""A seat's part in `Count` and `Arrange`: the lines that it owes, and what it alone learns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random

from mentalcards import language as lang
from mentalcards.crypto.entropy import Entropy, random_permutation, random_scalar
from mentalcards.crypto.group import IDENTITY
from mentalcards.crypto.locks import Pair, SecretLocks
from mentalcards.crypto.proofs.keys import unseal
from mentalcards.crypto.proofs.rows import scale_rows
from mentalcards.crypto.proofs.shuffle import Shuffler
from mentalcards.crypto.proofs.sifting import scale_alike
from mentalcards.errors import GameError
from mentalcards.language import Card, Person
from mentalcards.language.blind import Rows
from mentalcards.referee.cards.answers import CountTold
from mentalcards.referee.phases.arranging import Arranging
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.counting import Mixing, Scaling, Sifting
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.rules import Announcement, Move, View
from mentalcards.rules.engine.cards.arranging import ordered
from mentalcards.rules.engine.cards.effects import Arranged
from mentalcards.rules.game import ask_bot
from mentalcards.seat.vault import Vault

_BOT_TRIES = 100


def rows_for(phase: Scaling | Mixing, me: Person, entropy: Entropy) -> list[Rows]:
    """Nothing here is ever needed again, so nothing is kept."""
    context = phase.state.context(me)

    def hidden(rows: Sequence[Pair]) -> tuple[list[Pair], bytes]:
        if isinstance(phase, Scaling):
            return (scale_alike if isinstance(phase, Sifting) else scale_rows)(context, rows, entropy)
        return Shuffler.at_random(len(rows), phase.joint_lock, entropy).shuffle(context, rows)

    return [Rows(tuple(map(Pair.encode, pairs)), proof) for pairs, proof in map(hidden, phase.counts)]


def arrangements_for(
    phase: Arranging,
    me: Person,
    known: Mapping[Card, str],
    choice: Sequence[str],
    vault: Vault,
    lock: Callable[[Locking, Shuffler], lang.Lock],
) -> list[lang.Lock]:
    """`choice` is the player's answer to the phase's question, if it has one."""
    state, entropy, picks, locks = phase.state, vault.entropy, tuple[Card, ...](), []
    if phase.question:
        picks = phase.question.picks(phase.question.read(state.player(me), choice[0], choice[1:], ""), known)
    witnesses = state.deal.script.request.witnesses if state.deal.script else {}
    for effect, turn in phase.turns_of(me).items():
        mixed = [effect.old[at] for at in random_permutation(len(effect.old), entropy)]
        sources = ordered(mixed, known, picks, witnesses.get(effect, ()))
        # No key tells the arranger what its new cards are. After a crash, only this does.
        vault.keep_list(label_of(effect), [known[card] for card in sources])
        position = {card: at for at, card in enumerate(effect.old)}
        masks = [random_scalar(entropy) for _ in sources]
        vault.keep_masks(masks if effect.of_open_cards else ())
        locks.append(lock(turn, Shuffler([position[card] for card in sources], masks, turn.joint_lock, entropy)))
    return locks


def label_of(effect: Arranged) -> str:
    """Under which the arranger's vault keeps the names of the new cards."""
    return f"arranged {effect.new[0]}"


def bots_secret_moves(phase: AnyPhase, view: Callable[[], View], entropy: Entropy) -> Iterator[Move]:
    """Tries at a secret choice for a player who is late. A default that everyone knew would be no secret."""
    if isinstance(phase, Arranging) and (game := phase.state.game) and (prompt := (seen := view()).prompt):
        random = Random(entropy(32))
        with suppress(GameError):  # A bot that fails must not cost its player the seat.
            yield from filter(None, (ask_bot(game, seen, prompt, random) for _ in range(_BOT_TRIES)))


def read_answer(answered: CountTold, secrets: SecretLocks) -> Announcement:
    true = sum(unseal(secrets, row, keys) == IDENTITY for row, keys in answered.rows)
    return answered.telling.of(answered.in_the_clear + true)
