"""Tournaments: levels, rebuys, absent players, places and prizes."""

from decimal import Decimal

import pytest
from poker_tables import BOARD, Room, check_down, deck, facts, fold_round, offers, play, said, scene, won

from mentalcards import Terms
from mentalcards.errors import Refusal
from mentalcards.games import load_game
from mentalcards.rules import Player
from mentalcards.testing import PlainDealer

LEVELS = "25/50,50/100/10,100/200/25"


def tournament(players, game="holdem", hands=(), **options):
    decks = [deck(f"{each} {BOARD}") for each in hands]
    return PlainDealer(game, players, deals=0, options={"tournament": "yes", **options}, stacks=decks)


def places(table):
    return [(each["place"], each["name"], each["prize"]) for each in scene(table)["tournament"]["places"]]


def all_in(table):
    hands = len(table.results)
    while len(table.results) == hands:
        wager = offers(table).get("raise")
        play(table, "call" if not wager else wager.fields[0].high if wager.fields else "raise")


def test_a_tournament_has_no_limit_of_hands_unless_one_is_given():
    holdem, options = load_game("holdem"), {"tournament": "yes"}
    assert [Terms.of(holdem, **given).deals for given in ({}, {"options": options})] == [10, 0]
    assert Terms.of(holdem, options=options, deals=5).deals == 5


def test_levels_rise_by_hands_and_the_last_one_stays():
    table, stakes = tournament(3, levels=LEVELS, level_hands=2, stack=5000), []
    for _ in range(7):
        stakes.append(scene(table)["stakes"])
        fold_round(table)
    assert stakes == [*["blinds 25/50"] * 2, *["blinds 50/100, ante 10"] * 2, *["blinds 100/200, ante 25"] * 3]
    assert said(table).count("Level 3: No-limit hold'em, blinds 100/200, ante 25") == 1


def test_levels_rise_by_table_time_and_hands_still_cap_them():
    room = Room()
    table, levels = tournament(3, room, levels=LEVELS, level_minutes=1, stack=5000), []
    for room.seconds in (59, 70, 70, 70, 70, 70):
        fold_round(table)
        levels.append((scene(table)["tournament"]["level"], scene(table)["tournament"]["seconds_left"]))
    assert levels == [(1, 1), *[(2, 50)] * 4, (3, None)]


def test_a_big_blind_ante():
    assert "Bob antes 50" in said(tournament(3, levels="25/50/50", big_blind_ante="yes"))


def test_a_big_blind_ante_is_never_charged_to_everyone():
    with pytest.raises(Refusal, match="give levels, or antes=0/10 in place of ante"):
        Terms.of(load_game("holdem"), options={"tournament": "yes", "ante": 10, "big_blind_ante": "yes"})
    story = said(tournament(3, antes="0/10", big_blind_ante="yes"))
    assert [line for line in story if "antes" in line] == ["Bob antes 10"]


def test_places_go_by_starting_stack_and_equal_stacks_share_the_prizes():
    hands = ["As Ah Ks Kh Qs Qh 4s 4h"]
    table = tournament(4, hands=hands, stacks="900,200,300,200", entry="25", payouts="50/30/20")
    all_in(table)
    assert table.finished
    assert places(table) == [(1, "Ann", "50"), (2, "Cyd", "30"), (3, "Bob", "10"), (3, "Dee", "10")]
    assert "The tournament is over: 1. Ann wins 50, 2. Cyd wins 30, 3. Bob wins 10, 3. Dee wins 10" in said(table)


def test_a_busted_player_is_eliminated_and_only_then_may_be_voted_away():
    table = tournament(3, hands=["As Ah - - Ks Kh"])
    play(table, 1000, "call", "fold")
    (result,) = table.results
    assert [player.name for player in result.eliminated] == ["Cyd"]
    players, standings = table.view().standings, table.view().standings
    verdicts = [table.game.may_vote_away(each, {"tournament": True}, standings, result.memory) for each in players]
    assert verdicts == [False, False, True]
    assert not table.game.may_vote_away(Player(0, "Ann"), {"tournament": True}, standings, {})
    assert table.game.may_vote_away(Player(0, "Ann"), {"tournament": False}, standings, result.memory)


def test_rebuys_last_until_their_level_and_swell_the_pool():
    table = tournament(2, hands=["As Ah Ks Kh", "Ks Kh As Ah"], rebuy_until=1, level_hands=1, entry="10")
    all_in(table)
    assert "Bob buys in again for 1000" in said(table)
    all_in(table)
    assert table.finished
    assert places(table) == [(1, "Ann", "30"), (2, "Bob", "0")]


def test_declining_the_last_rebuy_ends_it():
    table = tournament(2, hands=["As Ah Ks Kh"], rebuy_until=1, ask_rebuy="yes")
    all_in(table)
    play(table, "watch")
    assert table.finished
    assert places(table) == [(1, "Ann", "2000"), (2, "Bob", "0")]


def test_an_absent_player_is_blinded_away_by_one_orbit_a_level_at_most():
    table, paid = tournament(3, Room(away={"Cyd"}), levels="25/50/5,50/100", level_hands=9), []
    for _ in range(18):
        assert not table.view("Cyd").hand
        fold_round(table)
        paid.append(-won(table)[2])
    assert (paid[2], paid[8], paid[17]) == (90, 90, 90 + 150)
    assert sum(won(table)) == 0


def test_an_absent_player_can_be_blinded_out():
    table = tournament(3, Room(away={"Bob"}), stacks="500,10,500")
    fold_round(table)
    assert won(table) == [10, -10, 0]
    assert places(table)[-1] == (3, "Bob", "0")


def test_who_leaves_is_placed_and_who_comes_too_late_has_no_chips():
    room = Room(unseated={"Dee"})
    table = tournament(4, room, level_hands=1)
    room.unseated = {"Cyd"}
    fold_round(table)
    assert [(place, name) for place, name, _ in places(table)] == [(None, "Bob"), (None, "Ann"), (3, "Cyd")]
    assert not table.view("Dee").hand


def test_all_hands_open_when_a_player_is_all_in_on_the_river():
    table = tournament(3, stacks="50,500,500")
    check_down(table, until="river")
    play(table, 40, "call", "call")
    assert sum(" shows " in line for line in said(table)) == 3


@pytest.mark.parametrize("name", ["holdem", "stud-hilo", "triple-draw"])
def test_bots_finish_a_tournament_and_the_prizes_are_the_entries(name):
    table = tournament(5, name, stack=60, level_hands=2, rebuy_until=1, entry="9.99")
    table.run_bots()
    rows = scene(table)["tournament"]["places"]
    assert (len(rows), rows[0]["place"], sum(won(table))) == (5, 1, 0)
    assert sum(Decimal(row["prize"]) - Decimal(row["paid"]) for row in rows) == 0
    assert sum(map(bool, facts(table, "stack"))) == 1


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("levels", text) for text in ("25", "50/25", "25/50,,50/100", "1/2/3/4", "a/b", "25/50," * 200)),
        *(("payouts", text) for text in ("50/30", "30/70", "x")),
        ("entry", "$20"),
    ],
)
def test_bad_terms_are_refused_by_name(key, value):
    with pytest.raises(Refusal, match=key):
        load_game("holdem").read_options({"tournament": "yes", key: value})


def test_a_rebuy_in_a_void_deal_leaves_nobody_both_placed_and_playing():
    table = tournament(3, hands=["As Ah - - Ks Kh"], rebuy_until=1, run_out="no")
    play(table, 1000, "call", "fold")
    table.vanish("Bob")
    play(table, "call", "check")
    assert sorted(name for _, name, _ in places(table)) == ["Ann", "Bob", "Cyd"]
