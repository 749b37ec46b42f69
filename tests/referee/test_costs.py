"""Which absences a clock may decide, and what they leave unaccepted."""

from absentees import carry_back, pot, wake, without
from poker_tables import check_down, fold_round, play
from rigged import Rigged

from mentalcards import Move
from mentalcards.referee.phases.digests import Closing
from mentalcards.referee.seating.bookkeeping import tally_of
from mentalcards.referee.seating.costs import Cost, cost_of_absence, has_stake, unaccepted_loss
from mentalcards.referee.seating.tally import transfers
from mentalcards.testing import MemoryTable

ANN, BOB, CYD = range(3)


def state(table):
    return table.seats["Ann"].state


def open_losses(table):
    return [(str(each.player), each.amount) for each in tally_of(state(table)).open_losses]


def test_at_poker_up_to_ten_big_blinds_are_cheap_and_so_is_a_fold():
    table = MemoryTable("stud", 3)
    assert [cost_of_absence(state(table), seat).cheap for seat in range(3)] == [True] * 3
    folder = table.names.index(table.asked[0]) + 1
    play(table, "bring-in", "fold")
    assert not has_stake(state(table), folder % 3) and not state(table).deal.company.excused
    table = MemoryTable("holdem", 3)
    play(table, 100, 300)
    assert [cost_of_absence(state(table), seat) for seat in range(3)] == [(False, 300), (True, 10), (True, 100)]
    play(table, 600, "call", "fold")
    assert cost_of_absence(state(table), ANN) == Cost(True, 0)


def test_an_all_in_is_never_cheap():
    table = MemoryTable("holdem", 3, options={"stacks": "1000,1000,30"})
    play(table, 30)
    assert cost_of_absence(state(table), CYD) == Cost(False, 30)
    table.vanish("Cyd")
    check_down(table)
    assert (unaccepted_loss(state(table), CYD), open_losses(table)) == (30, [("Cyd", 30)])


def test_a_folded_bet_is_settled_though_its_player_is_absent_from_a_void_hand():
    table = MemoryTable("holdem", 5, deals=2, options={"run_out": "no"})
    play(table, 200, 600, "call", "fold", "call", "fold")
    table.vanish("Cyd", "Dee")
    play(table, "check", "check")
    assert [state(table).seating.standings[seat] for seat in (2, 3)] == [-200, -600]
    assert open_losses(table) == [("Dee", 600)]


def test_a_tournament_life_is_never_cheap_even_after_a_fold():
    table = MemoryTable("holdem", 3, options={"stacks": "1000,1000,15", "tournament": "yes"})
    play(table, "fold")
    assert [cost_of_absence(state(table), seat).cheap for seat in range(3)] == [True, True, False]


def test_cheap_losses_add_up_until_their_player_accepts_them():
    table = Rigged("holdem", 3, deals=9)

    def loses(chips):
        while table.asked != ["Cyd"]:
            play(table, "call")
        play(table, chips)
        cost = cost_of_absence(table.state, CYD)
        without(table, "Cyd")
        table.hold_while("Ann", lambda: not table.state.deal.underway)
        fold_round(table)
        unaccepted = unaccepted_loss(table.state, CYD), open_losses(table)
        carry_back(wake(table))
        table.hold_while("Ann", lambda: False)
        table.run()
        return cost, *unaccepted

    assert loses(60) == (Cost(True, 60), None, [])
    assert loses(50) == (Cost(False, 50), 110, [("Cyd", 50)])
    assert (unaccepted_loss(table.state, CYD), open_losses(table)) == (None, [("Cyd", 50)])
    fold_round(table)
    assert not open_losses(table)
    assert loses(60) == (Cost(True, 60), None, [])


def test_a_loss_is_judged_by_what_it_came_to_and_not_by_the_stake_before_the_last_move():
    table = Rigged("holdem", 3, deals=2).hold(name="Bob")
    table.play("Cyd", Move("raise", 900))
    assert cost_of_absence(table.state, CYD) == Cost(True, 0)
    table.offline.add("Cyd")
    table.regroup("Ann", "Bob")
    table.release("Bob")
    fold_round(table)
    assert open_losses(table) == [("Cyd", 900)]


def test_rules_that_say_nothing_make_every_absence_from_an_undecided_deal_costly():
    table = pot("fold", "bet")
    assert [cost_of_absence(table.state, seat) for seat in range(3)] == [(True, 0), (False, 3), (False, 1)]
    table.hold(Closing).play("Cyd", "fold")
    assert [cost_of_absence(table.state, seat) for seat in range(3)] == [(True, 0)] * 3


def test_every_loss_is_shared_out_whole():
    paid = transfers({"a": -7, "b": -4, "c": 5, "d": 6, "e": 0})
    assert paid == {"a": {"c": 3, "d": 4}, "b": {"c": 2, "d": 2}}
