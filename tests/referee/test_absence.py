"""Version 2: fewer people to wait for, and nothing to gain by vanishing. Each seat here signs when the test says."""

from dataclasses import replace

import pytest
from absentees import ANN_WINS, carry_back, ends_fairly, lines_since, pot, standings, wake, without
from rigged import DECK, EVERYONE, SHUFFLE, Rigged, assert_convicted, pile, shuffled, waiting_for_cyd
from simulation.game import RUN_OUT, Pot

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.digests import Closing
from mentalcards.referee.phases.hidden import Disclosing
from mentalcards.referee.phases.unlocking import Unlocking
from mentalcards.seat import Conduct


class TestAViewerOpensAlone:
    def test_it_takes_one_line_of_keys(self):
        table = shuffled()
        table.propose("Ann", lang.Draw(pile(table)[:2], 2, "hand", (2,)))
        held, before = table.view("Cyd").hand, len(table.transcripts["Ann"])
        table.propose("Cyd", lang.Put(pile(table, "hand", 2), "board", EVERYONE))
        assert [line.seat for line in lines_since(table, before) if line.text.startswith("Reveal")] == [2]
        assert [card.name for card in table.view("Bob").cards("board")] == [card.name for card in held]

    def test_the_holder_goes_before_a_lower_seat_that_has_seen_it(self):
        table = shuffled()
        table.propose("Ann", lang.Draw(pile(table)[:1], 2, "hand", (0, 2)))
        table.propose("Ann", lang.Unlock(pile(table)[:1], (1, 2)))
        before = len(table.transcripts["Ann"])
        table.propose("Cyd", lang.Unlock((*pile(table, "hand", 2), pile(table)[0]), EVERYONE))
        assert [line.seat for line in lines_since(table, before) if line.text.startswith("Reveal")] == [1, 2]

    def test_it_cannot_turn_its_card_into_another(self):
        table = shuffled()
        table.propose("Ann", lang.Draw(pile(table)[:2], 2, "hand", (2,)))
        table.hold(Unlocking).propose("Cyd", lang.Unlock(pile(table, "hand", 2), EVERYONE))
        first, second = table.cyd.chair.draft().messages()[0].keys
        swapped = first._replace(value=second.value), second._replace(value=first.value)
        assert_convicted(table.cheat(table.altered(keys=swapped)), "the proof of a viewer's key is false")


class TestExcusal:
    def test_the_deal_is_played_out_without_a_word_from_the_folder_until_its_closing(self):
        table = pot("fold").hold(name="Ann")
        before = len(table.transcripts["Bob"])
        for name in ("Bob", "Cyd"):
            table.play(name, "bet")
        view = table.view("Bob")
        assert (
            isinstance(table.phase, Closing)
            and [str(each) for each in (*view.waiting_for, *view.excused)] == ["Ann"] * 2
        )
        assert view.result is not None and not table.heard(mc.DealEnded, "Bob")
        assert all(Line.parse(text).seat for text in table.transcripts["Bob"][before:])
        table.release("Ann")
        assert table.heard(mc.DealEnded, "Bob")

    def test_its_keys_come_only_after_the_fold_is_committed_and_only_for_the_board(self):
        table = Rigged(Pot()).hold()
        table.play("Ann", "fold")
        assert not any(line.text.startswith("Reveal") for line in table.logs["Ann"]) and not table.view().excused
        table.release()
        (reveal,) = (line.messages()[0] for line in table.logs["Ann"] if line.text.startswith("Reveal"))
        assert [key.old for key in reveal.keys] == [pile(table)[0]]

    @pytest.mark.parametrize("verb", ["bet", "fold"])
    def test_a_player_cannot_excuse_itself_on_its_own_terms(self, verb):
        table = pot("bet", "bet").hold()
        assert_convicted(table.cheat(table.sign(lang.Play(verb, (), excused=True))), "do not excuse this move")

    def test_a_folder_who_vanishes_before_its_keys_has_still_folded(self):
        table = pot("bet", "bet").hold(Unlocking)
        table.play("Cyd", "fold")
        (ended,) = without(table, "Cyd").heard(mc.DealEnded)
        assert (ended.summary, list(ended.scores.values())[2]) == (RUN_OUT, -1)

    def test_nobody_is_excused_with_open_books(self):
        assert not pot("fold", open_books=True).view().excused

    def test_a_request_waits_for_the_sleeper_and_then_goes_before_the_next_deal(self):
        table = pot("fold")
        table.propose("Bob", lang.ModifyGame(None, (("deals", "7"),)))
        assert table.state.terms.deals == 2
        for name in ("Bob", "Cyd"):
            table.play(name, "bet")
        assert (table.state.terms.deals, table.view().deal) == (7, 2)

    def test_a_request_behind_a_sleepers_back_is_cheating(self):
        table = pot("fold").hold()
        assert_convicted(table.cheat(table.sign(lang.EndGame())), "a request needs every player")

    @pytest.mark.parametrize(("cards", "winner", "why"), [(6, 1, "5 cards at most"), (1, 0, "cannot win")])
    def test_rules_cannot_key_the_stock_or_leave_the_excused_a_stake(self, cards, winner, why):
        class Careless(mc.Game):
            name = "careless"

            async def play(self, table):
                deck = await table.shuffle(await table.add_cards("ABCDEFG"))
                await table.ask(table.players[0], ["fold"], excuse={"fold": deck.top(cards)})
                return mc.Result([table.players[winner]])

        with pytest.raises(mc.GameError, match=why):
            Rigged(Careless()).play("Ann", "fold")


class TestTheRulesGoOn:
    def test_a_silent_ally_who_has_folded_undoes_nothing(self):
        natural, table = pot("fold", "bet", "bet", players=3), pot("fold")
        table.hold(name="Ann").offline.add("Ann")
        for name in ("Bob", "Cyd"):
            table.play(name, "bet")
        without(table, "Ann")
        assert table.heard(mc.DealEnded, "Bob")[0].scores == natural.heard(mc.DealEnded)[0].scores

    def test_a_result_stands_whoever_has_not_signed_it(self):
        table = waiting_for_cyd(shuffled(deals=0).hold(Closing, "Bob"), Closing, ANN_WINS)
        without(table, "Cyd").release("Bob")
        assert standings(ends_fairly(table, "Bob")) == {"Ann": 5, "Bob": 0, "Cyd": -5}

    def test_a_sole_move_counts_though_the_absentee_never_agreed_to_it(self):
        table = Rigged(Pot()).hold()
        table.play("Ann", "bet")
        without(table, "Cyd").play("Bob", "fold")
        assert list(table.heard(mc.DealEnded)[0].scores.values()) == [2, -1, -1]

    def test_a_live_player_who_vanishes_is_folded_and_the_contenders_alone_shuffle_the_run_out(self):
        table = pot("fold", "bet", players=5).hold()
        without(table, "Cyd")
        before, hands = len(table.transcripts["Ann"]), {name: table.view(name).hand[0].name for name in table.names}
        table.play("Dee", "bet")
        table.play("Eli", "fold")
        ended, since = table.heard(mc.DealEnded)[0], lines_since(table, before)
        closing = next(index for index, line in enumerate(since) if line.text.startswith("EndDeal"))
        assert [line.seat for line in since[:closing] if line.text.startswith("Lock")] == [1, 3]
        shown = {pile.owner.name: pile.cards[0].name for pile in ended.piles if pile.owner and pile.cards[0].open}
        assert ended.summary == RUN_OUT and shown == {name: hands[name] for name in ("Bob", "Dee")}
        assert list(ended.scores.values())[2] == -1 and sum(ended.scores.values()) == 0

    def test_keys_that_the_absentee_gave_are_not_asked_for_again(self):
        table = pot("bet", "bet").hold(Unlocking, "Bob")
        table.play("Cyd", "bet")
        assert table.phase.lines.keys() == {0, 2}
        without(table, "Cyd").release("Bob")
        assert table.heard(mc.DealEnded)

    def test_a_regrouping_that_drops_nobody_does_not_roll_a_die_again(self):
        natural, table = Rigged(), waiting_for_cyd(Rigged(), Disclosing, lang.Toss(2**32))
        natural.propose("Ann", lang.Toss(2**32))
        table.regroup("Ann", "Bob", "Cyd")
        table.release()
        assert table.heard(mc.Tossed) == natural.heard(mc.Tossed) and not ends_fairly(table, "Bob").absences[0].absent

    def test_rules_that_know_nothing_of_absence_get_a_void_deal(self):
        table = without(Rigged("highcard"), "Cyd")
        assert [event.void_deal for event in table.heard(mc.Regrouped)] == [1] and table.heard(mc.Voided)
        assert table.view("Ann").deal == 1 and table.view("Ann").hand

    def test_a_seat_that_has_signed_nothing_in_a_deal_stakes_nothing(self):
        table = Rigged(Pot(), deals=2).hold()
        table.hold(Closing)
        for name in ("Ann", "Bob"):
            table.play(name, "fold")
        closing = table.cyd.chair.draft()
        table.hold().send(closing)
        (regrouped,) = without(table, "Cyd").heard(mc.Regrouped)
        assert regrouped.deal is None and not table.heard(mc.Voided) and table.state.seating.standings[2] == 2


class TestInAndOut:
    @pytest.fixture
    def table(self):
        """Cyd has lost 5, and sits out."""
        table = Rigged(deals=0, seats=4)
        table.sit_out("Cyd")
        table.propose("Ann", ANN_WINS)
        return table

    def test_a_seat_that_is_out_has_no_ballot_lock_or_key(self, table):
        before = len(table.transcripts["Ann"])
        table.propose("Ann", lang.AddCards(EVERYONE, ("a", "b"), None, "deck"))
        table.propose("Ann", lang.CommandSet((SHUFFLE, lang.Unlock(DECK, EVERYONE))))
        assert {line.seat for line in lines_since(table, before)} == {0, 1}
        assert table.view("Cyd").out == {table.state.player(2): "sitting out"} and len(table.view("Cyd").names) == 2

    def test_it_comes_back_with_its_standing(self, table):
        table.come_back("Cyd")
        assert table.state.seating.voters == (0, 1, 2) and table.heard(mc.CameBack)
        assert standings(ends_fairly(table, "Bob")) == {"Ann": 5, "Bob": 0, "Cyd": -5}

    def test_a_back_cannot_be_refused(self, table):
        table.hold(name="Bob").propose("Ann", table.cyd.chair.back())
        table.send(table.vote(lang.Disagree, lang.Mean(), name="Bob"))
        assert table.outcome.culprit.name == "Bob"

    @pytest.mark.parametrize("change", ["terms", "players", "absence", "signature"])
    def test_a_back_holds_only_for_what_its_seat_signed(self, table, change):
        back = table.cyd.chair.back()
        if change == "terms":
            table.propose("Ann", lang.ModifyGame(None, (("timeout", "1"),)))
        elif change == "players":
            table.join("Dee")
        elif change == "absence":
            table.propose("Ann", back)
            table.propose("Ann", lang.EndDeal())
        with pytest.raises(mc.Refusal) as refused:
            table.propose("Ann", replace(back, signature=bytes(64)) if change == "signature" else back)
        assert refused.value.code == "bad_return"

    def test_a_seat_comes_back_once_between_two_finished_deals(self, table):
        carry_back(table)
        table.propose("Ann", lang.Toss(2))
        wake(without(table, "Cyd"))
        with pytest.raises(mc.Refusal, match="already come back"):
            carry_back(table)

    def test_an_eliminated_seat_only_watches(self):
        table = Rigged(deals=0)
        table.propose("Ann", lang.EndDeal(eliminated=(2,)))
        with pytest.raises(mc.Refusal, match="eliminated"):
            carry_back(table)

    def test_with_too_few_in_the_table_says_for_whom_it_waits(self, table):
        for name in ("Ann", "Bob"):
            table.sit_out(name)
        table.propose("Ann", lang.EndDeal())
        assert [str(player) for player in table.view().waiting_for] == ["Ann", "Bob", "Cyd"]
        for name in ("Cyd", "Bob"):
            table.come_back(name)
        assert table.state.seating.voters == (1, 2) and not table.view().waiting_for

    @pytest.mark.parametrize("how", ["quit", "dropped"])
    def test_a_standing_outlives_its_seat(self, how, protocol, monkeypatch):
        identities = [mc.crypto.signatures.SigningKey(bytes([number]) * 32) for number in (1, 2, 3, 3)]
        monkeypatch.setattr(Rigged, "_identity", lambda _: identities.pop(0))
        table = Rigged(deals=0)
        if how == "quit":
            table.cyd.say_aside(lang.Quit())
        table.propose("Ann", ANN_WINS)
        if how == "dropped":
            without(table, "Cyd").offline.clear()
            table.holds.clear()
        table.names.remove("Cyd")
        table._heard["Cyd"].clear()
        table.join("Cyd")
        assert table.state.seating.seated == (0, 1, 3) and table.state.seating.standings[3] == (
            -5 if protocol > 1 else 0
        )
        assert standings(ends_fairly(table, "Bob")) == {"Ann": 5, "Bob": 0, "Cyd": -5}

    def test_table_time_is_the_lower_median(self):
        table = Rigged(players=4, deals=0)
        for seat, seconds in zip(table.seats.values(), (10, 20, 30, 10**12), strict=True):
            seat.chair._conduct = Conduct(seconds_played=lambda seconds=seconds: seconds)
        table.propose("Ann", lang.EndDeal())
        assert table.state.series.seconds == 20


def test_a_small_set_cannot_ask_for_much_work():
    table = Rigged()
    table.propose("Ann", lang.AddCards(EVERYONE, (lang.Decks(190),), None, "deck"))
    with pytest.raises(mc.Refusal, match="name at most"):
        table.propose("Ann", lang.CommandSet((lang.Put(EVERYONE, "there"),) * 255))


def test_the_fingerprint_of_the_code_cannot_be_changed():
    with pytest.raises(mc.Refusal, match="fingerprint of the game's code never changes"):
        Rigged().propose("Ann", lang.ModifyGame(None, (("code", "00"),)))
