"""`Release`, `Relock` and `Sift` at real tables."""

import pytest
from absentees import without
from cheats_leaving import (
    HONEST_LEAVING,
    LEAVING_CHEATS,
    LOST_STEPS,
    NAMES,
    carries_on,
    done,
    known_to_all,
    retires,
    said,
    table_that,
    went,
    with_a_secret_deck,
)
from rigged import pile

from mentalcards import language as lang
from mentalcards.audit import audit_transcript
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Digests
from mentalcards.rules import named


@pytest.mark.parametrize("name", LEAVING_CHEATS)
def test_every_honest_seat_names_the_cheat_and_so_does_an_audit_without_the_game(name):
    stage, code = LEAVING_CHEATS[name]
    table = stage()
    for honest in ("Ann", "Bob"):
        outcome, audit = table.seats[honest].referee.outcome, audit_transcript(table.transcript(honest))
        assert (outcome.status, outcome.culprit.name) == ("cheating", "Cyd")
        assert (audit.verdict, audit.culprit.name, audit.code, audit.line) == ("cheating", "Cyd", code, outcome.line)


@pytest.mark.parametrize("name", LOST_STEPS)
def test_a_step_that_would_not_be_safe_is_lost_before_anyone_speaks(name):
    table = LOST_STEPS[name]()
    assert said(table) == "lost"
    assert Line.parse(table.transcripts["Ann"][-1]).text.startswith("Agree")


@pytest.mark.parametrize("name", HONEST_LEAVING)
def test_every_card_keeps_a_name_and_none_is_doubled(name):
    table = HONEST_LEAVING[name]()
    assert table.audit().verdict == "fair"
    ended = table.view("Ann").piles
    names = sorted(card.name for each in ended for card in each.cards)
    letters = [each for each in names if each in NAMES]
    assert len(set(letters)) == len(letters) == (8 if name == "a_release" else 7)
    extra = {"a_relocked_choice": ["yes"], "a_restocked_deck": ["ant", "bat", "bat", "cat", "dog"]}.get(name, [])
    assert [each for each in names if each not in NAMES] == extra


def test_a_released_player_is_never_waited_for_again_and_counts_go_on_without_it():
    async def does(table, ann, bob, cyd, dee):
        await retires(2)(table, ann, bob, cyd, dee)
        await table.ask(ann, ["on"])
        await table.mix(table.hand(bob))
        await table.give((await table.shuffle(table.pile("deck")))[:1], dee)
        return await table.count(named([*table.pile("deck"), *table.hand(bob), *table.hand(dee)], NAMES))

    table = went(table_that(does))
    assert table.state.seating.voters == (0, 1, 3)
    assert table.view("Ann").out == {table.state.player(2): "retired"}
    table.offline.add("Cyd")
    table.hold().play("Ann", "on")
    assert said(table) == "6"
    assert done(table).audit().verdict == "fair"


def test_a_hand_keeps_its_cards_and_whoever_was_shown_one_still_sees_it():
    def set_up(table, ann, bob, cyd, dee):
        return table.show(table.hand(ann), bob, dee)

    async def does(table, ann, bob, cyd, dee):
        await table.carry_on()
        return [table.sees(player, table.hand(ann)[0]) for player in table.players]

    table = table_that(does, set_up)
    hands = [table.view(name).hand for name in ("Ann", "Bob", "Cyd")]
    without(table, "Dee")
    assert [table.view(name).hand for name in ("Ann", "Bob", "Cyd")] == hands
    assert said(table) == "[True, True, False, False]"
    assert table.state.deal.custody.keyrings[hands[0][0].id].openers([0, 1, 2]) == [0, 1]


def test_a_card_whose_face_the_history_gives_is_opened_and_not_relocked():
    table = known_to_all(carries_on)
    assert said(table) != "lost"
    assert [card.open for name in ("Ann", "Cyd") for card in table.view(name).hand] == [False, True]


@pytest.mark.parametrize("nth", [1, 3])
def test_no_key_is_given_for_a_relocked_card_or_a_sifted_row_before_all_have_signed_it(nth):
    class NthDigests(type):
        seen = ()

        def __instancecheck__(cls, phase):
            if type(phase) is Digests and phase not in cls.seen:
                cls.seen += (phase,)
            return phase in cls.seen[nth - 1 : nth]

    table = without(table_that(carries_on).hold(NthDigests("Held", (), {})), "Dee")
    assert [Line.parse(text).text.split()[0] for text in table.transcripts["Ann"][-3:]] == ["Rows"] * 3
    assert isinstance(table.seats["Ann"].referee.phase, Digests)


def test_a_seat_relocks_after_a_restart_by_the_masks_in_its_journal():
    table = with_a_secret_deck()
    vault = table.cyd.vault
    saved = type(vault)(vault.take_unsaved())
    stock = next(iter(table.state.deal.custody.stocks.values()))
    assert [saved.mask_of(pair.a) for pair in stock.pairs] == [vault.mask_of(pair.a) for pair in stock.pairs]
    assert len(pile(without(table, "Dee"), "library", 2)) == 3


def test_a_regrouping_that_leaves_nobody_out_does_not_void_a_rebuilding():
    async def does(table, *players):
        await table.shuffle(table.pile("deck"))
        await table.settle()  # Dee vanishes too late to spoil this, so the rules are not told.
        return await table.carry_on()

    class AtTheNewShuffle(type):
        def __instancecheck__(cls, phase):
            return type(phase) is Ballots and any(isinstance(each, lang.Shuffle) for each in phase.state.called_for())

    table = went(table_that(does).hold(Digests, "Dee"))
    without(table.hold(AtTheNewShuffle("Held", (), {})), "Dee")
    table.regroup("Ann", "Bob", "Cyd")
    table.release()
    assert said(table).startswith("{")
