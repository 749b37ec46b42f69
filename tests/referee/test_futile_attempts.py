"""Attempts that blame nobody, and gain nothing."""

from dataclasses import replace
from random import Random

import pytest
from cheats_with_cards import at_cyds_lock, duel, forge_with_foreseen_weights, lock_of
from cheats_with_words import ACCOMPLICE, in_second_round, with_hidden_rule
from odd_signatures import sign_with_zero_nonce
from rigged import DECK, EVERYONE, FACES, SHUFFLE, Rigged, assert_convicted, pile, shuffled, waiting_for_cyd, with_deck
from tiny_games import DECKS, Broken, Mixer

from mentalcards import language as lang
from mentalcards.audit import audit_transcript
from mentalcards.crypto.group import G
from mentalcards.crypto.hashing import Context, RunningHash
from mentalcards.crypto.locks import Pair, masking, public_face
from mentalcards.crypto.proofs import shuffle
from mentalcards.crypto.signatures import SigningKey, VerifyingKey
from mentalcards.errors import FormatError, GameError, Refusal, Violation
from mentalcards.referee import events
from mentalcards.referee.lines.line import Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.outputs import Resent
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Digests
from mentalcards.referee.phases.hidden import Committing
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.referee.seating.members import certified_content
from mentalcards.referee.seating.terms import Terms
from mentalcards.seat import application


def said(table, *kinds):
    """The messages of these kinds that Ann or Bob has signed."""
    lines = [line for name in ("Ann", "Bob") for line in table.logs[name] if line.seat == table.seats[name].me]
    return [message for line in lines for message in line.messages() if isinstance(message, kinds)]


def text_of(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def test_a_key_that_is_not_owed_is_not_given():
    table = shuffled()
    table.propose("Ann", lang.Draw(pile(table)[:1], 0, "hand", (0,)))
    before = said(table, lang.Reveal, lang.Private)
    table.cyd.say_aside(lang.Private(tuple(map(lang.RequestKey, [*table.state.deal.layout.cards, 999]))))
    table.run()
    assert said(table, lang.Reveal, lang.Private) == before
    assert not table.heard(Resent, "Ann") and not table.heard(Resent, "Bob")


def test_a_key_that_is_owed_is_only_sent_again():
    table = shuffled()
    card = pile(table)[0]
    table.propose("Ann", lang.Draw((card,), 2, "hand", (2,)))
    table.cyd.say_aside(lang.Private((lang.RequestKey(card),)))
    table.run()
    (again,) = table.heard(Resent)
    assert str(again.line) in table.transcripts["Ann"]


@pytest.mark.parametrize("withheld", [Ballots, Locking, Digests])
def test_no_key_leaves_before_everyone_has_signed_the_digest(withheld):
    deal = lang.CommandSet((SHUFFLE, lang.Unlock(DECK, (2,))))
    table = waiting_for_cyd(with_deck(), withheld, deal)
    assert not said(table, lang.Reveal, lang.Private)
    table.release()
    assert len(said(table, lang.Private)) == 2


def test_no_share_is_disclosed_before_everyone_has_signed_all_the_commitments():
    table = waiting_for_cyd(Rigged(), Digests, lang.Toss(2))
    assert len(said(table, lang.Commit)) == 2 and not said(table, lang.Disclose)
    table.release()
    assert len(said(table, lang.Disclose)) == 2


def test_a_copied_commitment_is_silence_until_it_is_opened():
    table = waiting_for_cyd(Rigged(), Committing, lang.Toss(2))
    table.cheat(table.sign(lang.Commit(table.phase.said[0])))
    assert not table.outcome and not table.heard(events.Tossed) and not said(table, lang.Disclose)


def test_zero_masks_leave_the_cards_under_the_honest_players_shuffles():
    orders = set()
    for seed in range(4):
        table = at_cyds_lock(seed=seed)
        phase = table.phase
        lazy = shuffle.Shuffler(range(4), [0] * 4, phase.joint_lock, table.cyd.vault.entropy)
        table.send(lock_of(table, *lazy.shuffle(phase.context, phase.old_pairs))).release()
        pairs = [table.state.deal.custody.pairs[card] for card in pile(table)]
        assert pairs == list(phase.old_pairs) and all(pair.a for pair in pairs)
        table.propose("Ann", lang.Unlock(DECK, EVERYONE))
        orders.add(tuple(table.seats["Ann"].known[card] for card in pile(table)))
    assert len(orders) > 1 and all(sorted(order) == sorted(FACES) for order in orders)


def test_the_forged_shuffle_would_pass_if_the_weights_ignored_the_responses():
    context, old = Context(bytes(32), 1, bytes(32)), [Pair.open(public_face(name)) for name in FACES[:2]]
    old = [card.plus(masking(mask, G)) for mask, card in enumerate(old, 3)]
    new, proof = forge_with_foreseen_weights(context, G, old)
    careless = shuffle._statement(context, G, old, new)
    careless.absorb = lambda *fields: fields == (proof,) or RunningHash.absorb(careless, *fields)
    shuffle.check_shuffles(shuffle._argument(careless, G, old, new, proof))
    with pytest.raises(Violation):
        shuffle.check_shuffles(shuffle.read_shuffle(context, G, old, new, proof))


def test_a_proof_over_a_lock_that_was_shown_but_not_recorded_is_not_held_against_its_maker():
    table = waiting_for_cyd(with_deck(), Locking, lang.Shuffle((2, 1, 0), DECK))
    shown, recorded = table.cyd.chair.draft(), table.cyd.chair.draft()
    table.offline |= {"Bob", "Cyd"}
    table.send(shown, to=["Bob"]).send(recorded, to=["Ann"])
    bobs = table.logs["Bob"][-1]
    assert bobs.seat == 1 and isinstance(bobs.messages()[0], lang.Lock)

    assert table.seats["Ann"].receive(bobs) is Reception.UNPLACED and not table.outcome
    spliced = audit_transcript(text_of([*table.transcripts["Ann"], bobs]))
    assert (spliced.verdict, spliced.culprit) == ("damaged", None)
    table.reconnect("Bob")
    assert_convicted(table, "two different messages")


def test_a_vote_on_a_command_that_was_shown_but_not_recorded_does_not_count():
    table = Rigged().hold()
    shown = table.sign(lang.EndDeal())
    text = shown.text.replace("EndDeal", "Toss").replace(" End", " Sides 2 End")  # The same ID, for a legal command.
    recorded = Line(shown.table, shown.at, 2, text, shown.after).signed(table.cyd.vault.key)
    table.offline |= {"Bob", "Cyd"}
    table.hold(name="Bob").send(shown, to=["Bob"]).send(recorded, to=["Ann"])
    refusal = table.vote(lang.Disagree, lang.Mean(), name="Bob")
    assert table.seats["Ann"].receive(refusal) is Reception.UNPLACED and not table.outcome


def test_a_second_signature_of_the_same_content_is_no_conflict():
    """Ed25519 with a nonce of our own choosing, which the library never does."""
    table = Rigged(protocol=1).hold()
    first = table.sign(lang.Toss(2))
    second = replace(first, signature=sign_with_zero_nonce(table.cyd.vault, first))
    assert second.signature != first.signature and second.is_signed_by(table.state.seating.members[2].key)
    table.send(first)
    assert table.seats["Ann"].receive(second) is Reception.DUPLICATE and not table.outcome


def test_version_2_refuses_a_signature_that_backends_judge_differently():
    table = Rigged(protocol=2).hold()
    line = table.sign(lang.Toss(2))
    assert (
        table.seats["Ann"].receive(replace(line, signature=sign_with_zero_nonce(table.cyd.vault, line)))
        is Reception.FORGED
    )


def test_a_line_in_an_honest_players_name_is_evidence_against_nobody():
    table = Rigged()
    anns = table.sign(lang.Shuffle((0,), DECK), name="Ann")
    assert table.seats["Bob"].receive(anns.signed(table.cyd.vault.key)) is Reception.FORGED
    assert not table.seats["Bob"].referee.outcome


ORDER_8 = (
    "26E8958FC2B227B045C3F489F2EF98F0D5DFAC05D3C63339B13802886D53FC05",
    "C7176A703D4DD84FBA3C0B760D10670F2A2053FA2C39CCC64EC7FD7792AC037A",
)


@pytest.mark.parametrize("sign_bit", [0, 2**255])
@pytest.mark.parametrize(
    "y", [0, 1, *(2**255 - 19 + n for n in (-1, 0, 1)), *(int.from_bytes(bytes.fromhex(y), "little") for y in ORDER_8)]
)
def test_no_spelling_of_a_small_order_key_is_accepted(y, sign_bit):
    with pytest.raises(FormatError):
        VerifyingKey((y | sign_bit).to_bytes(32, "little"))


def test_a_joiner_does_not_play_for_a_cheat_who_certifies_its_keys():
    table = Rigged(seats=4)
    dee = table._add_seat("Dee")
    entry = application(dee.vault, SigningKey(b"d" * 32), table.state.table, "Dee")
    key, locks = entry.credentials.key, entry.credentials.locks
    certificate = ACCOMPLICE.sign("certificate", certified_content(table.state.table, key, locks, "Dee", "", ()))
    table.propose("Cyd", replace(entry, me=3, credentials=lang.Credentials(ACCOMPLICE.public, key, locks, certificate)))
    assert 3 in table.state.seating.seated and dee.me is None


def test_no_edit_splice_or_cut_of_a_fair_transcript_blames_anyone():
    random, tables = Random(1), [with_deck(FACES[:2], players=2, seed=seed) for seed in (0, 1)]
    for table in tables:
        table.propose("Ann", lang.CommandSet((SHUFFLE, lang.Unlock(DECK, (1,)))))
        table.propose("Bob", lang.EndGame())
    lines, foreign = (table.transcripts["Ann"] for table in tables)
    for at, line in enumerate(lines):
        before, after, column = lines[:at], lines[at + 1 :], random.randrange(len(line))
        assert audit_transcript(text_of(before) + line[:column].encode()).verdict in ("incomplete", "damaged")
        for edited in (
            [*before, *after],
            [*before, line, line, *after],
            [*before, foreign[at], *after],
            [*before, line, foreign[at], *after],
            [*before, line[:column] + "10"[line[column] == "1"] + line[column + 1 :], *after],
            [*before, replace(Line.parse(line), seat=1 - Line.parse(line).seat), *after],
            [*before, random.choice([other for other in lines if other != line]), line, *after],
        ):
            assert audit_transcript(text_of(edited)).verdict in ("incomplete", "damaged")


def test_a_transcript_vouches_for_nothing_without_every_closing_verify():
    table = shuffled()
    table.propose("Ann", lang.EndGame())
    assert table.audit().verdict == "fair"
    cut = audit_transcript(text_of(table.transcripts["Ann"][:-1]))
    assert cut.verdict == "incomplete" and "Cyd" in cut.reason


def test_only_the_command_that_priority_picks_is_retried():
    table = in_second_round("Ann")
    table.release()
    assert table.phase.awaited == (0,)
    table.release("Ann")
    assert [event.sides for event in table.heard(events.Tossed)] == [2]


def test_history_and_priority_advance_past_a_declined_command():
    table = with_hidden_rule()
    history, priority, status = table.state.history, table.state.priority, table.state.status()
    with pytest.raises(Refusal, match="Cyd disagreed"):
        table.propose("Ann", lang.Toss(2))
    assert table.state.history != history and table.state.priority != priority and table.state.status() == status


def test_an_illegal_command_that_the_game_calls_for_frames_nobody():
    table = Rigged(Broken())
    with pytest.raises(GameError, match="called for an illegal command"):
        table.play("Ann", "go")
    assert {seat.referee.outcome.status for seat in table.seats.values()} == {"abandoned"}


def test_secret_decks_open_to_their_lists():
    table = duel(())
    table.play("Ann", "go")
    shown = [(tuple(each.data["opened"]), each.data["listed"]) for each in table.announcements("Bob")]
    assert shown == [(names, names) for names in DECKS.values()] and table.audit().verdict == "fair"


def test_a_game_cannot_shuffle_two_secret_decks_together():
    with pytest.raises(GameError, match="one secret deck at most"):
        duel((), Mixer)


def test_a_player_who_shuffles_two_secret_decks_together_is_named_even_without_the_games_code():
    table = duel(())
    line = table.sign(lang.Shuffle(EVERYONE, EVERYONE))
    audit = audit_transcript(text_of([*table.transcripts["Ann"], line]))
    assert (audit.verdict, audit.culprit.name) == ("cheating", "Cyd") and "one secret deck at most" in audit.reason


def test_secret_decks_and_open_books_exclude_each_other():
    with pytest.raises(Refusal, match="open books"):
        Terms.of(Mixer(), open_books=True)


@pytest.mark.parametrize("open_books", [False, True])
def test_shuffle_keys_are_revealed_only_with_open_books_and_only_after_play(open_books):
    table = shuffled(open_books=open_books, deals=0)
    table.propose("Ann", lang.Draw(pile(table)[:1], 0, "hand", (0,)))
    table.propose("Ann", lang.RemoveCards(DECK))
    assert not said(table, lang.Reveal)
    table.propose("Ann", lang.EndDeal())
    assert len(said(table, lang.Reveal)) == 2 * open_books
    assert [sorted(books.cards.values()) for books in table.heard(events.BooksOpened)] == [sorted(FACES)] * open_books
