"""False releases, relocks and sifts, and the steps of that kind which must be lost."""

from contextlib import suppress
from dataclasses import replace
from unittest.mock import patch

from absentees import without
from cheats_blind import rows_of
from practice import game
from rigged import Rigged, pile

from mentalcards import language as lang
from mentalcards.crypto.group import IDENTITY, ORDER, G, add, encode_point, multiply
from mentalcards.crypto.locks import Pair, public_face
from mentalcards.crypto.proofs import relocks, sifting, sigma
from mentalcards.crypto.proofs.keys import open_alone
from mentalcards.crypto.proofs.shuffle import Shuffler
from mentalcards.referee.cards.custody import keys_for
from mentalcards.referee.phases.counting import Sifting
from mentalcards.referee.phases.relocking import Relocking
from mentalcards.referee.phases.unlocking import Publishing, Unlocking
from mentalcards.rules import Absent, Action, Lost, Move, Result, SecretNames

NAMES = tuple("abcdefgh")
LEAVING_CHEATS = {}
"""Each with the code under which an audit convicts Cyd, though it lacks the game."""
LOST_STEPS = {}
"""Tables whose rules call for what no seat may safely do, and then say whether that was lost."""


def leaving_cheat(code):
    def register(stage):
        LEAVING_CHEATS[stage.__name__] = (stage, code)
        return stage

    return register


def lost_step(stage):
    LOST_STEPS[stage.__name__] = stage
    return stage


def table_that(does, set_up=None, players=4, **settings):
    """Everyone is dealt a card of eight. Once Ann has said go, or somebody has vanished, the rules do `does`."""

    async def play(table):
        await table.deal(await table.shuffle(await table.add_cards(NAMES)), table.players)
        if set_up:
            await set_up(table, *table.players)
        with suppress(Absent):
            await table.ask(table.players[0], ["go"])
        try:
            summary = str(await does(table, *table.players))
        except Lost:
            summary = "lost"
        table.announce(summary)
        await table.ask(table.players[0], ["done"])
        return Result(summary=summary)

    return Rigged(game(play), players, **settings)


def went(table):
    table.play("Ann", "go")
    return table


def said(table):
    return table.announcements("Ann")[-1].text


async def call_for(table, command):
    """Past the checks of `retire` and `carry_on`."""
    await table._plan.add(command)
    await table.settle()


def carries_on(table, *players):
    return table.carry_on()


def retires(seat):
    async def does(table, *players):
        await table.reveal(table.hand(players[seat]))
        return await table.retire(players[seat])

    return does


async def cyd_chooses(table, ann, bob, cyd, dee):
    await table.choose_secretly([cyd], ["yes", "no"])


async def cyd_brings_a_deck(table, ann, bob, cyd, dee):
    (names,) = (await table.ask(cyd, [Action("deck", SecretNames("cards", 1, 9))])).args
    library = await table.shuffle(await table.add_secret_cards(names, "library"))
    await table.give(library.top(), cyd, "own")
    await table.give(library.top(), cyd, "played", face_up=True)


def with_a_secret_deck(does=carries_on):
    table = table_that(does, cyd_brings_a_deck)
    table.play("Cyd", Move("deck", ["ant", "bat", "bat", "cat", "dog"]))
    return table


def with_a_choice(does=carries_on):
    table = table_that(does, cyd_chooses)
    table.play("Cyd", Move("choose", "yes"))
    return table


def at_cyds(kind, table):
    """Dee vanishes, and the table runs until Cyd owes a line in a phase of this kind."""
    without(table.hold(kind), "Dee")
    assert isinstance(table.phase, kind) and table.phase.owed_by(table.cyd.me)
    return table


def unasked(table, command):
    """An audit that lacks the game cannot tell that no rule called for this, so it needs a reason of its own."""
    return table.cheat(table.hold().sign(command))


@leaving_cheat("false_key")
def release_keeps_a_lock_on_a_card():
    table = went(table_that(retires(2)).hold(Publishing))
    (reveal,) = table.cyd.chair.draft().messages()
    first, *rest = reveal.keys
    return table.cheat(table.altered(keys=(first._replace(value=encode_point(G)), *rest)))


@leaving_cheat("wrong_keys")
def release_leaves_out_a_card():
    table = went(table_that(retires(2)).hold(Publishing))
    (reveal,) = table.cyd.chair.draft().messages()
    return table.cheat(table.altered(keys=reveal.keys[1:]))


@leaving_cheat("false_key")
def viewer_takes_a_released_key_off_twice():
    async def does(table, ann, bob, cyd, dee):
        await retires(3)(table, ann, bob, cyd, dee)
        await table.ask(ann, ["show"])
        await table.reveal(table.hand(cyd))

    table = table_that(does)
    (card,) = pile(table, "hand", 2)
    masks = [add(*(key.a for key in keys_for(2, table.state.deal.custody.keyrings[card])))]
    went(table).hold(Unlocking).play("Ann", "show")
    vault, pairs = table.cyd.vault, [table.state.deal.custody.pairs[card]]
    secrets = vault.locks(table.state.seating.members[2].locks)
    (key,), proof = open_alone(table.state.context(2), secrets, pairs, masks, vault.entropy)
    return table.cheat(table.sign(lang.Reveal((lang.Key(card, card, encode_point(key)),), proof=proof)))


@leaving_cheat("illegal_command.cards_left")
def releases_a_player_who_holds_a_hidden_card():
    return unasked(table_that(carries_on), lang.Release(1))


@leaving_cheat("illegal_command.cards_left")
def releases_a_player_whose_secret_deck_lies_elsewhere():
    async def set_up(table, ann, bob, cyd, dee):
        await cyd_brings_a_deck(table, ann, bob, cyd, dee)
        await table.move(table.hand(cyd, "library"), table.hand(ann, "stolen"))
        await table.remove([*table.hand(cyd), *table.hand(cyd, "own")])

    table = table_that(carries_on, set_up)
    table.play("Cyd", Move("deck", ["ant", "bat", "cat"]))
    return unasked(table, lang.Release(2))


@leaving_cheat("illegal_command.open_books")
def releases_a_player_whose_books_are_to_be_opened():
    return unasked(
        table_that(carries_on, lambda t, ann, bob, *_: t.reveal(t.hand(bob)), open_books=True), lang.Release(1)
    )


@lost_step
def release_would_leave_one_holder():
    async def does(table, ann, bob, cyd, dee):
        await table.reveal(table.hand(bob))
        await table.shuffle(await table.add_cards("xy", table.pile("side")), by=[ann, bob])
        await table.settle()
        await call_for(table, lang.Release(bob.seat))

    return went(table_that(does))


@lost_step
def release_would_leave_one_holder_and_an_absentee():
    async def set_up(table, ann, bob, cyd, dee):
        await table.reveal(table.hand(bob))
        await table.shuffle(await table.add_cards("xy", table.pile("side")), by=[ann, bob, dee])

    return without(table_that(lambda table, *_: call_for(table, lang.Release(1)), set_up), "Dee")


@lost_step
def release_would_complete_the_keys_of_one_who_is_no_viewer():
    """A step that showed Ann a card is lost, and only Bob, who is then to go, has not sealed his key to her."""

    async def does(table, ann, bob, cyd, dee, eli):
        await table.reveal(table.hand(bob))
        side = await table.shuffle(await table.add_cards("xy", table.pile("side")), by=[ann, bob, cyd, dee])
        await table.ask(ann, ["show"])
        with suppress(Lost):
            await table.show([side[0], table.pile("deck")[0]], ann)
            await table.settle()
        await table.remove(table.pile("deck"))
        await table.settle()
        await call_for(table, lang.Release(bob.seat))

    table = went(table_that(does, players=5))
    table.hold(Unlocking, "Bob").hold(Unlocking, "Eli").play("Ann", "show")
    without(table, "Eli").release("Bob")
    return table


def known_to_all(then):
    """Cyd opens his card alone, in a step that is lost with Dee's."""

    async def does(table, ann, bob, cyd, dee):
        with suppress(Lost):
            await table.reveal([*table.hand(cyd), *table.hand(dee)])
        return await then(table, ann, bob, cyd, dee)

    return without(went(table_that(does).hold(Unlocking, "Dee")), "Dee")


@lost_step
def release_would_spoil_a_card_whose_face_is_known():
    async def then(table, ann, bob, cyd, dee):
        await table.reveal(table.hand(bob))
        await call_for(table, lang.Release(bob.seat))

    return known_to_all(then)


@lost_step
def relock_would_hide_a_card_whose_face_is_known():
    return known_to_all(
        lambda table, ann, bob, cyd, dee: call_for(table, lang.Relock(table.hand(cyd)[:], 2, (0, 1, 2)))
    )


@lost_step
def relock_is_under_the_lock_of_an_absentee():
    def does(table, ann, bob, cyd, dee):
        return call_for(table, lang.Relock(table.hand(cyd)[:], 2, (2, 3)))

    return without(table_that(does), "Dee")


@lost_step
def relock_is_of_a_card_that_was_mixed():
    def does(table, ann, bob, cyd, dee):
        return call_for(table, lang.Relock(table.hand(cyd)[:], 2, (0, 1, 2)))

    return without(table_that(does, lambda table, ann, bob, cyd, dee: table.mix(table.hand(cyd))), "Dee")


@lost_step
def sift_leaves_out_a_holder():
    return went(table_that(lambda t, ann, *_: call_for(t, lang.Sift(t.pile("deck")[:], t.hand(ann)[:], (0, 1, 2)))))


@lost_step
def count_leaves_out_a_holder():
    def does(table, ann, *_):
        return call_for(table, lang.Count(((lang.Equality(table.hand(ann)[0], "a"),),), (lang.ALL,), (0, 1, 2)))

    return went(table_that(does))


def relocked(table, **patches):
    """Cyd's line from the real prover, with some of its parts replaced."""
    with patch.multiple(relocks, **patches):
        return table.cheat(table.cyd.chair.draft())


@leaving_cheat("false_relock")
def relock_changes_a_face():
    return relocked(at_cyds(Relocking, table_that(carries_on)), _face=lambda *_: public_face("ace"))


@leaving_cheat("false_relock")
def relock_changes_a_secret_choice():
    real = relocks._face

    def face(secrets, source, mask):
        return real(secrets, source, mask) if source.masked_under is None else public_face("no")

    return relocked(at_cyds(Relocking, with_a_choice()), _face=face)


@leaving_cheat("false_relock")
def relock_takes_a_mask_off_under_the_new_lock():
    table = at_cyds(Relocking, with_a_choice())
    phase, real = table.phase, table.phase.sources
    phase.sources = lambda effect: [
        each._replace(masked_under=each.masked_under and phase.joint_lock) for each in real(effect)
    ]
    return table.cheat(table.cyd.chair.draft())


@leaving_cheat("false_relock")
def relock_leaves_out_another_players_lock():
    table = at_cyds(Relocking, table_that(carries_on))
    table.phase.joint_lock = table.state.seating.lock_of([1, 2])
    return table.cheat(table.cyd.chair.draft())


@leaving_cheat("false_relock")
def relocked_card_is_left_unlocked():
    return relocked(at_cyds(Relocking, table_that(carries_on)), random_scalar=lambda entropy: 0)


@leaving_cheat("false_relock")
def relock_borrows_the_mask_of_another_players_card():
    """The keys that Cyd is given next would open Ann's card."""
    table = at_cyds(Relocking, table_that(carries_on))
    (rows,), (anns,) = table.cyd.chair.draft().messages(), table.phase.lines[0].messages()
    return table.cheat(table.sign(replace(rows, pairs=anns.pairs)))


@leaving_cheat("false_relock")
def relock_has_a_first_point_that_is_not_its_masks():
    table, real = at_cyds(Relocking, table_that(carries_on)), relocks.Known.under
    with patch.object(relocks.Known, "under", lambda *each: real(*each).plus(Pair(G, IDENTITY))):
        return table.cheat(table.cyd.chair.draft())


@leaving_cheat("false_relock")
def relock_takes_off_a_mask_that_the_card_never_had():
    table = at_cyds(Relocking, with_a_choice())
    with patch.object(table.cyd.vault, "mask_of", lambda first_point: 5):
        return table.cheat(table.cyd.chair.draft())


@leaving_cheat("illegal_command.not_your_card")
def relocks_a_card_that_it_does_not_see():
    table = table_that(carries_on)
    return unasked(table, lang.Relock(pile(table, "hand", 0), 2, (0, 1, 2)))


@leaving_cheat("illegal_command.not_your_card")
def has_a_card_relocked_without_its_viewers_lock():
    table = table_that(carries_on)
    return unasked(table, lang.Relock(pile(table, "hand", 0), 0, (1, 2)))


@leaving_cheat("illegal_command.bad_command_set")
def relocks_a_card_twice_in_a_set():
    table = table_that(carries_on)
    return unasked(table, lang.CommandSet((lang.Relock(pile(table, "hand", 2), 2, (0, 1, 2)),) * 2))


def restocked(tamper):
    """Cyd's rest is changed, and has the real prover's best proof."""
    table = at_cyds(Relocking, with_a_secret_deck())

    def shuffle(prover, context, old):
        new = [old[at].plus(mask) for at, mask in zip(prover.order, prover._maskings, strict=True)]
        return (new := tamper(new)), prover.prove(context, old, new)

    with patch.object(Shuffler, "shuffle", shuffle):
        return table.cheat(table.cyd.chair.draft())


@leaving_cheat("false_shuffle")
def restock_puts_back_a_card_that_is_in_hand():
    return restocked(lambda new: [*new[:-1], new[0]])


@leaving_cheat("false_shuffle")
def restock_adds_a_card_from_outside():
    return restocked(lambda new: [*new[:-1], Pair(new[-1].a, add(new[-1].b, public_face("ace")))])


@leaving_cheat("false_shuffle")
def restock_keeps_the_sum_of_the_faces():
    """As an owner could, who had built a deck whose faces are related."""
    more, less = Pair(IDENTITY, G), Pair(IDENTITY, multiply(ORDER - 1, G))
    return restocked(lambda new: [*new[:-2], new[-2].plus(more), new[-1].plus(less)])


@leaving_cheat("false_relock")
def restock_changes_a_card_of_the_secret_deck():
    real, calls = relocks._face, iter(range(99))
    table = at_cyds(Relocking, with_a_secret_deck())
    # Every card becomes the same, so that the shuffle which follows can be proved.
    played = table.state.deal.custody.faces[pile(table, "played", 2)[0]]
    return relocked(table, _face=lambda *each: played if next(calls) else real(*each))


@leaving_cheat("illegal_command.no_such_deck")
def restocks_the_deck_of_another_player():
    table = with_a_secret_deck()
    (label,) = table.state.deal.layout.stocks
    return unasked(table, lang.Relock((), 0, (0, 1, 2), lang.Restock(5, "deck", label)))


@leaving_cheat("illegal_command.bad_restock")
def restocks_more_cards_than_there_were():
    table = with_a_secret_deck()
    (label,) = table.state.deal.layout.stocks
    return unasked(table, lang.Relock((), 2, (0, 1, 2), lang.Restock(6, "deck", label)))


@leaving_cheat("illegal_command.bad_restock")
def restocks_a_card_that_was_never_open():
    table = table_that(carries_on)
    return unasked(table, lang.Relock((), 2, (0, 1, 2), lang.Restock(1, "deck", None, pile(table, "hand", 0))))


def sifted(table, scalar, other=None, name="Cyd"):
    """All the rows under one scalar, or the last under an `other`, with the real prover's best proof."""
    seat = table.seats[name]
    (rows,), promise = seat.referee.phase.counts, multiply(scalar, G)
    scalars = [scalar] * (len(rows) - 1) + [other or scalar]
    pairs = [Pair(multiply(each, row.a), multiply(each, row.b)) for each, row in zip(scalars, rows, strict=True)]
    statement = sifting._statement(seat.state.context(seat.me), promise, rows, pairs)
    proof = encode_point(promise) + sigma.prove(*statement, [scalar], seat.vault.entropy)
    return table.sign(rows_of(pairs, proof), name=name)


@leaving_cheat("false_rows")
def sift_spares_the_copy_of_its_own_card():
    table = at_cyds(Sifting, table_that(carries_on))
    return table.cheat(sifted(table, 5, 7))


@leaving_cheat("illegal_command.no_such_card")
def asks_for_the_keys_of_a_card_that_was_sifted_out():
    """It is a copy of a card that somebody holds."""

    async def does(table, ann, *_):
        await table.carry_on()
        fresh = await table.shuffle(await table.add_cards(NAMES, table.pile("fresh")))
        await call_for(table, lang.Sift(fresh[:], table.hand(ann)[:], (0, 1, 2)))

    table = without(table_that(does), "Dee")
    last = table.state.deal.layout.next_card
    (copy,) = set(range(last - len(NAMES), last)).difference(pile(table, "fresh"))
    return unasked(table, lang.Unlock((copy,), (2,)))


@leaving_cheat("cancelled_row")
def sift_is_cancelled_by_everyone():
    table = table_that(carries_on).hold(Sifting, "Ann").hold(Sifting, "Bob")
    at_cyds(Sifting, table)
    return table.send(sifted(table, 5, name="Ann"), sifted(table, 7, name="Bob"), sifted(table, ORDER - 12))


@leaving_cheat("illegal_command.mixed_secret_decks")
def sifts_a_secret_deck():
    table = with_a_secret_deck()
    return unasked(table, lang.Sift(pile(table, "library", 2), pile(table, "own", 2), (0, 1, 2, 3)))


def done(table):
    table.play("Ann", "done")
    return table


async def opens_all_after(first, table, *players):
    await first(table, *players)
    return await table.reveal(card for card, state in table._plan.layout.cards.items() if not state.open)


def and_opens_all(first):
    return lambda table, *players: opens_all_after(first, table, *players)


HONEST_LEAVING = {
    "a_release": lambda: done(went(table_that(and_opens_all(retires(2))))),
    "a_rebuilt_deck": lambda: done(without(table_that(and_opens_all(carries_on)), "Dee")),
    "a_relocked_choice": lambda: done(without(with_a_choice(and_opens_all(carries_on)), "Dee")),
    "a_restocked_deck": lambda: done(without(with_a_secret_deck(and_opens_all(carries_on)), "Dee")),
}
