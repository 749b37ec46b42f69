"""The messages that follow from an agreed command. None of them is the player's choice.

Each is made only for the referee's open phase, so no key can leave before the referee has called for it.
"""

from collections.abc import Iterator, Sequence

from mentalcards import language as lang
from mentalcards.crypto.commitments import commitment, hashed_key
from mentalcards.crypto.decks import build_deck, deck_masks, prove_deck
from mentalcards.crypto.group import encode_point, pack
from mentalcards.crypto.locks import Pair
from mentalcards.crypto.proofs.keys import open_alone, open_keys, seal_keys
from mentalcards.crypto.proofs.relocks import Known, relock, restock
from mentalcards.crypto.proofs.shuffle import Shuffler
from mentalcards.language import Person
from mentalcards.referee.phases.base import AnyPhase
from mentalcards.referee.phases.counting import Mixing, Scaling
from mentalcards.referee.phases.digests import Digests
from mentalcards.referee.phases.hidden import Committing, Disclosing, RevealingRules
from mentalcards.referee.phases.relocking import Relocking
from mentalcards.referee.phases.shuffling import Books, Locking
from mentalcards.referee.phases.stocking import Listing, Stocking
from mentalcards.referee.phases.unlocking import Batch, Unlocking
from mentalcards.rules.engine.cards.effects import Relocked, Shuffled
from mentalcards.seat.blind import rows_for
from mentalcards.seat.vault import Salted, Vault


class Duties:
    def __init__(self, vault: Vault, me: Person) -> None:
        self._vault, self._me = vault, me
        self._prepared: tuple[Shuffled, Shuffler] | None = None

    def can_prepare(self, phase: AnyPhase) -> bool:
        if not isinstance(phase, Locking):
            return False
        return self._me in phase.shuffle.by[phase.turn :] and not self._is_prepared(phase)

    def prepare(self, phase: AnyPhase) -> None:
        """While others shuffle, do the half of our own turn that needs no input."""
        if isinstance(phase, Locking) and self.can_prepare(phase):
            self._shuffler_for(phase)

    def answer(self, phase: AnyPhase) -> Sequence[lang.Message]:
        vault = self._vault
        match phase:
            case Digests():
                return phase.expected
            case Locking():
                return [self._lock(phase)]
            case Unlocking():
                return [self._keys(phase, batch) for batch in phase.batches[self._me]]
            case Scaling() | Mixing():
                return rows_for(phase, self._me, vault.entropy)
            case Relocking():
                return [rows for effect in phase.effects_of(self._me) for rows in self._relock(phase, effect)]
            case Committing():
                return [self.commit(phase, [])]
            case Disclosing():
                return [lang.Disclose(*vault.salted(Salted("commitment")))]
            case Stocking():
                return [self._stock(phase)]
            case Listing():
                return [lang.Disclose(*vault.salted(Salted("deck", phase.label)))]
            case Books():
                return [lang.Reveal(vault.shuffle_keys(phase.turns[self._me].new_cards[0]))]
            case RevealingRules():
                rules = [(rule, *vault.salted(Salted("rule", rule.number))) for rule in phase.owed[self._me]]
                return [lang.Reveal(rules=tuple(lang.RuleText(rule, salt, text) for rule, salt, (text,) in rules))]
        raise NotImplementedError(type(phase).__name__)

    def commit(self, phase: Committing, values: list[str]) -> lang.Commit:
        # One commitment is open at a time, so each may take the place of the last.
        salt = self._vault.new_salt(Salted("commitment"), values)
        return lang.Commit(commitment(phase.contexts[self._me], salt, values))

    def _is_prepared(self, phase: Locking) -> bool:
        return self._prepared is not None and self._prepared[0] is phase.shuffle

    def _shuffler_for(self, phase: Locking) -> Shuffler:
        if not self._prepared or not self._is_prepared(phase):
            self._prepared = (
                phase.shuffle,
                Shuffler.at_random(len(phase.old_cards), phase.joint_lock, self._vault.entropy),
            )
        return self._prepared[1]

    def _lock(self, phase: Locking) -> lang.Lock:
        shuffler, self._prepared = self._shuffler_for(phase), None
        return self.lock_with(phase, shuffler)

    def lock_with(self, phase: Locking, shuffler: Shuffler) -> lang.Lock:
        pairs, proof = shuffler.shuffle(phase.context, phase.old_pairs)
        olds = [phase.old_cards[source] for source in shuffler.order]
        keys = list(zip(olds, phase.new_cards, shuffler.masks, strict=True))
        # At any other table these keys are never wanted again, so they are never stored.
        if phase.state.terms.open_books:
            self._vault.keep_shuffle([lang.Key(old, new, pack((), [mask])) for old, new, mask in keys])
        hashed = tuple(lang.HashedKey(new, hashed_key(phase.context, old, new, mask)) for old, new, mask in keys)
        return lang.Lock(phase.old_cards, hashed, tuple(pair.encode() for pair in pairs), proof)

    def _keys(self, phase: Unlocking, batch: Batch) -> lang.Message:
        state, (to, cards), pairs, entropy = phase.state, batch, phase.pairs_of(batch), self._vault.entropy
        context, secrets = state.context(self._me), self._vault.locks(state.seating.members[self._me].locks)
        if not isinstance(to, str):
            sealed, proof = seal_keys(context, secrets, state.seating.members[to].locks.seal, pairs, entropy)
            keys = (lang.Key(card, card, pair.encode()) for card, pair in zip(cards, sealed, strict=True))
            return lang.Private(tuple(map(lang.RevealKey, keys)), to, proof)
        if to == "all":
            points, proof = open_keys(context, secrets, pairs, entropy)
        else:
            points, proof = open_alone(context, secrets, pairs, phase.masks_of(batch, self._me), entropy)
        keys = (lang.Key(card, card, encode_point(point)) for card, point in zip(cards, points, strict=True))
        return lang.Reveal(tuple(keys), proof=proof)

    def _relock(self, phase: Relocking, effect: Relocked) -> Iterator[lang.Rows]:
        state, vault, lock = phase.state, self._vault, phase.joint_lock
        context, secrets = state.context(self._me), vault.locks(state.seating.members[self._me].locks)
        known: list[Known] = []
        if sources := phase.sources(effect):
            known, pairs, proof = relock(context, secrets, sources, vault.mask_of, lock, vault.entropy)
            yield lang.Rows(tuple(map(Pair.encode, pairs)), proof)
        if effect.rest:
            held, faces = len(effect.cards), state.deal.custody.faces
            pool = known[held:] + [Known(faces[card]) for card in effect.plus]
            taken = known[:held] + [Known(faces[card]) for card in effect.minus]
            pairs, proof = restock(context, pool, taken, lock, vault.entropy)
            yield lang.Rows(tuple(map(Pair.encode, pairs)), proof)

    def _stock(self, phase: Stocking) -> lang.Stock:
        vault, label = self._vault, phase.effect.deck
        names = vault.secret_list(label)
        salt = vault.new_salt(Salted("deck", label), names)
        deck = build_deck(names, salt, phase.state.joint_lock)
        vault.keep_masks(deck_masks(salt, len(names)))
        proof = prove_deck(phase.state.context(self._me), deck, salt, vault.entropy)
        return lang.Stock(tuple(pair.encode() for pair in deck.pairs), tuple(deck.boxes), proof)
