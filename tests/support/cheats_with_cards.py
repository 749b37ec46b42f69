"""False shuffles, keys, books and secret decks."""

from dataclasses import replace

from rigged import DECK, EVERYONE, FACES, SHUFFLE, Rigged, cheat, pile, shuffled, waiting_for_cyd, with_deck
from tiny_games import DECKS, Duel

from mentalcards import language as lang
from mentalcards.crypto import decks
from mentalcards.crypto.commitments import hashed_key
from mentalcards.crypto.group import IDENTITY, ORDER, G, add, encode_point, hash_to_point, multiply, negate, pack
from mentalcards.crypto.locks import Pair, SecretLocks, masking, public_face
from mentalcards.crypto.proofs import keys, shuffle, sigma
from mentalcards.referee.phases.shuffling import Books, Locking
from mentalcards.referee.phases.stocking import Listing, Stocking
from mentalcards.referee.phases.unlocking import Unlocking
from mentalcards.rules import Move

FALSE_SHUFFLE = "the proof of the shuffle is false"
FALSE_OPEN_KEY = "the proof of an open key is false"
FALSE_SEALED_KEY = "the proof of a sealed key is false"


def at_cyds_lock(faces=FACES, **settings):
    return waiting_for_cyd(with_deck(faces, **settings), Locking, SHUFFLE)


def lock_of(table, pairs, proof):
    return table.altered(pairs=tuple(pair.encode() for pair in pairs), proof=proof)


def tampered_shuffle(tamper=lambda new, joint_lock: new, context=lambda honest: honest, faces=FACES, table=None):
    """The real prover does its best for a false statement, or for a true one in another context."""
    table = table or at_cyds_lock(faces)
    phase, old = table.phase, table.phase.old_pairs
    prover = shuffle.Shuffler.at_random(len(old), phase.joint_lock, table.cyd.vault.entropy)
    new = [old[at].plus(masking(mask, phase.joint_lock)) for at, mask in zip(prover.order, prover.masks, strict=True)]
    new = tamper(new, phase.joint_lock)
    return table.cheat(lock_of(table, new, prover.prove(context(phase.context), old, new)))


def joker(joint_lock):
    return Pair.open(public_face("joker")).plus(masking(7, joint_lock))


@cheat(FALSE_SHUFFLE)
def shuffle_copies_a_card():
    return tampered_shuffle(lambda new, lock: [new[1].plus(masking(7, lock)), *new[1:]])


@cheat(FALSE_SHUFFLE)
def shuffle_swaps_in_a_card():
    return tampered_shuffle(lambda new, lock: [*new[:-1], joker(lock)])


@cheat(FALSE_SHUFFLE)
def shuffle_is_false_and_honest_players_lock_it_further():
    table = waiting_for_cyd(with_deck(), Locking, lang.Shuffle((2, 0, 1), DECK))
    return tampered_shuffle(lambda new, lock: [*new[:-1], joker(lock)], table=table)


@cheat(FALSE_SHUFFLE)
def shuffle_is_false_and_never_reaches_its_last_turn():
    table = waiting_for_cyd(with_deck().hold(Locking, "Bob"), Locking, lang.Shuffle((0, 2, 1), DECK))
    return tampered_shuffle(lambda new, lock: [*new[:-1], joker(lock)], table=table)


@cheat(FALSE_SHUFFLE)
def shuffle_of_one_card_swaps_it():
    return tampered_shuffle(lambda new, lock: [joker(lock)], faces=("ace",))


@cheat(FALSE_SHUFFLE)
def shuffle_holds_junk_points():
    return tampered_shuffle(lambda new, lock: [Pair(hash_to_point("junk"), IDENTITY), *new[1:]])


@cheat(FALSE_SHUFFLE)
def shuffle_keeps_the_sum_of_the_cards():
    return tampered_shuffle(lambda new, lock: [new[0].plus(Pair.open(G)), new[1].plus(Pair.open(negate(G))), *new[2:]])


@cheat(FALSE_SHUFFLE)
def shuffle_proof_of_another_player():
    return tampered_shuffle(context=lambda honest: honest._replace(prover=bytes(range(32))))


@cheat(FALSE_SHUFFLE)
def shuffle_proof_of_another_step():
    return tampered_shuffle(context=lambda honest: honest._replace(step=honest.step - 1))


@cheat(FALSE_SHUFFLE)
def shuffle_proof_of_another_table():
    return tampered_shuffle(context=lambda honest: honest._replace(table=bytes(32)))


@cheat("a shuffle of 4 cards gave 3")
def shuffle_drops_a_card():
    table = at_cyds_lock()
    return table.cheat(table.altered(pairs=tuple(pair.encode() for pair in table.phase.old_pairs[1:])))


@cheat("not on the curve")
def shuffle_holds_a_point_off_the_curve():
    table = at_cyds_lock()
    return table.cheat(table.altered(pairs=((b"\x02" + (5).to_bytes(32)) * 2,) * 4))


@cheat("bytes, found")
def shuffle_proof_is_a_scalar_short():
    table = at_cyds_lock()
    (lock,) = table.cyd.chair.draft().messages()
    return table.cheat(table.sign(replace(lock, proof=lock.proof[:-32])))


@cheat("a hashed key for each new card, in order")
def shuffle_marks_cards_by_their_ids():
    table = at_cyds_lock()
    (lock,) = table.cyd.chair.draft().messages()
    return table.cheat(table.sign(replace(lock, hashed_keys=lock.hashed_keys[::-1])))


def forge_with_foreseen_weights(context, joint_lock, old):
    """Two cards, the first of them doubled, and a proof whose errors cancel if the weights come straight after `e`.

    Every commitment is the identity. The powers are solved from the sum argument, and the factors absorb what is left.
    """
    new = [old[0].plus(old[0]), old[1]]
    transcript = shuffle._statement(context, joint_lock, old, new)
    x = shuffle._challenge(transcript, "x", IDENTITY)
    y, z = shuffle._challenge(transcript, "y", IDENTITY), shuffle._challenge(transcript, "z")
    e = shuffle._challenge(transcript, "e", *[IDENTITY] * 6)
    w2, w3 = (shuffle._challenge(transcript, "weight") for _ in range(2))
    b = [e * x * pow(2, -1, ORDER), e * x * x]
    product = (y + x - z) * (2 * y + x * x - z)
    second = -e * z - w3 * b[1]
    first = (e * z + w2 * e * e * product + w3 * b[0]) * pow(w2 * second - 1, -1, ORDER)
    return new, pack([IDENTITY] * 8, [0, 0, 0, 0, first, second, *b])


@cheat(FALSE_SHUFFLE)
def shuffle_forged_with_foreseen_weights():
    table = at_cyds_lock(FACES[:2])
    phase = table.phase
    return table.cheat(lock_of(table, *forge_with_foreseen_weights(phase.context, phase.joint_lock, phase.old_pairs)))


def at_cyds_keys(to):
    return waiting_for_cyd(shuffled(), Unlocking, lang.Unlock(DECK, to))


def cyds_secrets(table):
    return table.cyd.vault.locks(table.state.seating.members[2].locks)


def tampered_open_keys(tamper):
    table = at_cyds_keys(EVERYONE)
    (batch,) = table.phase.batches[2]
    cards, pairs, secrets = batch.cards, table.phase.pairs_of(batch), cyds_secrets(table)
    points = tamper([multiply(secrets.lock, pair.a) for pair in pairs])
    statement = keys._open_statement(table.state.context(2), secrets.public.lock, pairs, points)
    proof = sigma.prove(*statement, [secrets.lock], table.cyd.vault.entropy)
    told = tuple(lang.Key(card, card, encode_point(point)) for card, point in zip(cards, points, strict=True))
    return table.cheat(table.sign(lang.Reveal(told, proof=proof)))


@cheat(FALSE_OPEN_KEY)
def open_key_turns_an_ace_into_a_king():
    shift = add(public_face("ace"), negate(public_face("king")))
    return tampered_open_keys(lambda true: [add(true[0], shift), *true[1:]])


@cheat(FALSE_OPEN_KEY)
def open_keys_have_errors_that_cancel():
    return tampered_open_keys(lambda true: [add(true[0], G), add(true[1], negate(G)), *true[2:]])


@cheat(FALSE_OPEN_KEY)
def open_keys_change_places():
    return tampered_open_keys(lambda true: true[::-1])


@cheat("expected 64 bytes, found 0")
def open_keys_have_no_proof():
    table = at_cyds_keys(EVERYONE)
    return table.cheat(table.altered(proof=None))


def false_sealed_keys(secrets=cyds_secrets, seal_of=0, tamper=lambda sealed: sealed):
    table = at_cyds_keys((0,))
    seal, pairs = table.state.seating.members[seal_of].locks.seal, table.phase.pairs_of(table.phase.batches[2][0])
    sealed, proof = keys.seal_keys(table.state.context(2), secrets(table), seal, pairs, table.cyd.vault.entropy)
    told = (lang.Key(card, card, key.encode()) for card, key in zip(pile(table), tamper(sealed), strict=True))
    return table.cheat(table.sign(lang.Private(tuple(map(lang.RevealKey, told)), 0, proof)))


@cheat(FALSE_SEALED_KEY)
def sealed_key_is_of_another_lock():
    return false_sealed_keys(secrets=lambda table: SecretLocks(5, 6))


@cheat(FALSE_SEALED_KEY)
def sealed_key_is_for_another_recipient():
    return false_sealed_keys(seal_of=1)


@cheat(FALSE_SEALED_KEY)
def sealed_keys_have_errors_that_cancel():
    return false_sealed_keys(tamper=lambda s: [s[0].plus(Pair.open(G)), s[1].plus(Pair.open(negate(G))), *s[2:]])


def at_cyds_books(table):
    waiting_for_cyd(table, Books, lang.EndDeal())
    return list(table.cyd.chair.draft().messages()[0].keys)


@cheat("misses its hash")
def books_key_misses_its_hash():
    table = shuffled(open_books=True)
    first, second, *rest = at_cyds_books(table)
    return table.cheat(table.altered(keys=(first._replace(old=second.old), second._replace(old=first.old), *rest)))


@cheat("do not lead from each old card to one new card")
def books_use_a_card_twice():
    table = shuffled(open_books=True)
    first, second, *rest = at_cyds_books(table)
    return table.cheat(table.altered(keys=(first._replace(old=second.old), second, *rest)))


@cheat("does not make that card")
def books_match_hashes_that_were_false_all_along():
    table = at_cyds_lock(open_books=True)
    steps = list(zip(table.phase.old_cards, table.phase.new_cards, strict=True))
    hashes = tuple(lang.HashedKey(new, hashed_key(table.phase.context, old, new, 9)) for old, new in steps)
    at_cyds_books(table.send(table.altered(hashed_keys=hashes)))
    return table.cheat(table.altered(keys=tuple(lang.Key(old, new, pack((), [9])) for old, new in steps)))


def duel(kind, game=Duel):
    table = Rigged(game()).hold(kind)
    for name, names in DECKS.items():
        table.play(name, Move("deck", names))
    return table


def stock(table, tamper, masks=None):
    """Cyd's `Stock`, with the best proof that Cyd's own masks can give."""
    table.cyd.chair.draft()
    salt, names = table.cyd.vault.salted(f"deck {table.phase.effect.deck}")
    deck = tamper(decks.build_deck(names, salt, table.state.joint_lock))
    transcript, equations, weights = decks._statement(table.state.context(2), deck)
    folded = sum(weight * mask for weight, mask in zip(weights, masks or decks.deck_masks(salt, 3), strict=True))
    proof = sigma.prove(transcript, equations, [folded], table.cyd.vault.entropy)
    return table.sign(lang.Stock(tuple(pair.encode() for pair in deck.pairs), tuple(deck.boxes), proof))


@cheat("the proof that the owner made its own secret deck is false")
def secret_deck_copies_a_rivals_card():
    table = duel(Stocking)
    stolen = table.state.deal.custody.pairs[pile(table, "library", 0)[1]].plus(masking(7, table.state.joint_lock))
    return table.cheat(stock(table, lambda deck: deck._replace(pairs=[stolen, *deck.pairs[1:]])))


@cheat("do not strictly increase")
def secret_deck_tags_are_out_of_order():
    table = duel(Stocking)
    return table.cheat(stock(table, lambda deck: deck._replace(boxes=deck.boxes[::-1])))


@cheat("do not strictly increase")
def secret_deck_repeats_a_tag():
    table = duel(Stocking)
    return table.cheat(stock(table, lambda deck: deck._replace(boxes=[deck.boxes[0], *deck.boxes[:2]])))


@cheat("one box")
def secret_deck_lacks_a_box():
    table = duel(Stocking)
    return table.cheat(stock(table, lambda deck: deck._replace(boxes=deck.boxes[1:])))


@cheat("opened with no name")
def secret_deck_has_a_nameless_card():
    table = duel(Stocking)
    table.send(stock(table, lambda deck: deck._replace(pairs=[*deck.pairs[:2], deck.pairs[2].plus(Pair.open(G))])))
    table.play("Ann", "go")
    return table


@cheat("not the secret deck that was played")
def secret_deck_list_is_false():
    table = duel(Listing)
    table.play("Ann", "go")
    return table.cheat(table.altered(values=("Cat", "Crab", "Cow")))


@cheat("salt takes 32 bytes")
def secret_deck_list_has_a_short_salt():
    table = duel(Stocking | Listing)
    vault, kept = table.cyd.vault, (b"\1", tuple(DECKS["Cyd"]))
    vault.new_salt, vault.salted = lambda *_: kept[0], lambda _: kept
    table.send(table.cyd.chair.draft()).play("Ann", "go")
    return table.cheat(table.cyd.chair.draft())


@cheat("the keys are not for the cards that were unlocked")
def key_is_for_another_card_with_the_same_mask():
    table = duel(Stocking | Unlocking)
    twins = [Pair.open(public_face(name)).plus(masking(7, table.state.joint_lock)) for name in DECKS["Cyd"]]
    table.send(stock(table, lambda deck: deck._replace(pairs=twins), masks=[7] * 3))
    # The point and its proof are right for the twin too. Only the card's ID is not.
    (reveal,) = table.cyd.chair.draft().messages()
    twin = pile(table, "library", 2)[1]
    return table.cheat(table.sign(replace(reveal, keys=(*reveal.keys[:2], lang.Key(twin, twin, reveal.keys[2].value)))))
