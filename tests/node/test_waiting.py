"""Who waits for whom, and for how long: real nodes on the simulator's clock."""

import math

import pytest
from evenings import Evening
from simulation.game import Pot
from simulation.scenario import TIMEOUT

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.node import acts
from mentalcards.referee.state import PAUSE


def test_a_folder_may_sleep_and_is_dealt_in_again_unasked():
    world = Evening(folders=[0])
    world.until(lambda: world.view(1).excused and world.view(2).excused)
    world.sleep(0, 40)
    assert world.until(lambda: world.view().result is not None) < 4
    assert world.until(lambda: world.view().deal == 2 and world.view().hand) < 11
    assert [str(each) for each in world.view().out] == ["P0"]
    world.until(lambda: world.heard(mc.CameBack, 0) and world.view(0).hand, within=45)
    assert world.view(0).standings == world.view().standings and world.view(0).standings[world.view(0).me] == -1


def test_a_peer_does_not_count_its_own_sleep_as_the_others_silence():
    world = Evening(players=2)
    world.awaits(1)
    world.machines[1].node.sitting.giving_up._wait = math.inf
    world.sleep(0, 2 * TIMEOUT)
    world.after(2 * TIMEOUT + 2)
    world.thinking.clear()
    world.until(lambda: world.heard(mc.DealEnded, 0), within=10)


def test_support_ends_when_the_awaited_line_arrives():
    world = Evening()
    world.awaits(0)
    world.act(2, acts.wait_longer)
    world.sleep(0, TIMEOUT + 12)
    world.after(TIMEOUT / 2)
    world.act(2, acts.wait_longer)
    world.until(lambda: any(" Missing " in line and " Of 00" in line for line in world.machines[1].disk.lines))
    world.thinking.clear()
    world.until(lambda: world.heard(mc.DealEnded))
    world.awaits(1)
    world.after(TIMEOUT / 2)
    assert not world.heard(mc.Regrouped)


def test_waiting_longer_lasts_one_timeout():
    world = Evening()
    world.awaits(0)
    world.sleep(0)
    world.after(TIMEOUT - 5)
    world.act(2, acts.wait_longer)
    assert TIMEOUT - 2 < world.until(lambda: world.heard(mc.Regrouped)) < TIMEOUT + 4


@pytest.mark.parametrize("cheat", ["stall", "slow requests"])
def test_neither_signs_of_life_nor_requests_buy_time(cheat):
    world = Evening(cheat=(2, cheat, 10**6))
    world.machines[2]._from_moment = 0
    assert TIMEOUT - 1 < world.until(lambda: world.heard(mc.Regrouped)) < 2 * TIMEOUT + 10


@pytest.mark.parametrize("last_words", [" Missing ", " Regroup "])
def test_a_second_player_vanishes_during_the_roll_call(last_words):
    world = Evening(players=5)
    world.awaits(0)
    world.sleep(0)
    world.until(lambda: any(last_words in line and ".04 " in line[:16] for line in world.machines[4].disk.lines[-2:]))
    world.sleep(4)
    world.until(lambda: world.heard(mc.DealEnded), within=3 * TIMEOUT)
    assert {str(player) for event in world.heard(mc.Regrouped) for player in event.absent} == {"P0", "P4"}


@pytest.mark.parametrize("wait", [0, 100])
def test_with_no_majority_the_table_waits_as_long_as_it_was_told_and_says_for_whom(wait):
    world = Evening(players=2, wait=wait)
    world.awaits(0)
    world.sleep(0)
    assert TIMEOUT + wait < world.until(lambda: world.machines[1].outcome) < TIMEOUT + wait + 8
    assert [str(each) for each in world.machines[1].node.snapshot().unreachable] == ["P0"]


def test_an_abandoned_table_that_is_resumed_waits_for_the_others():
    world = Evening(players=2)
    world.awaits(0)
    world.sleep(0, 5 * TIMEOUT)
    world.until(lambda: world.heard(mc.Outcome))
    world.machines[1].disk.sync()
    world.cut_power(world.machines[1])
    world.thinking.clear()
    world.until(lambda: world.heard(mc.DealEnded))


def test_a_player_sits_out_and_comes_back():
    world = Evening()
    world.act(2, acts.sit_out)
    world.until(lambda: len(world.heard(mc.DealEnded)) == 3)
    assert [len(each.scores) for each in world.heard(mc.DealEnded)] == [3, 2, 2]
    world.act(2, acts.come_back)
    world.until(lambda: world.view(2).hand, within=8)


def test_a_returner_is_not_dealt_in_unasked_on_new_terms():
    world = Evening()
    world.awaits(0)
    world.sleep(0, TIMEOUT + 30)
    world.until(lambda: world.heard(mc.Regrouped))
    world.act(1, lambda sitting: sitting.seat.require_chair().propose(lang.ModifyGame(None, (("deals", "60"),))))
    world.until(lambda: world.machines[0].node.snapshot().must_confirm_return)
    finished = len(world.heard(mc.DealEnded))
    world.until(lambda: len(world.heard(mc.DealEnded)) > finished + 2)
    assert not world.heard(mc.CameBack)
    world.act(0, acts.come_back)
    world.until(lambda: world.heard(mc.CameBack), within=8)


def test_a_back_that_is_ignored_goes_into_the_transcript():
    world = Evening()
    for machine in world.machines[:2]:
        machine.node.sitting.returns.proposal = lambda: None
    world.act(2, acts.sit_out)
    world.until(lambda: world.view().out)
    world.act(2, acts.come_back)
    world.until(lambda: world.heard(mc.Chat), within=40)
    transcript = "\n".join([*world.machines[2].transcript.lines, ""]).encode()
    assert [str(player) for player in mc.audit_transcript(transcript).disputed_returns] == ["P2"]


def test_a_majority_votes_a_player_away_between_deals_and_nobody_else_loses_a_hand():
    world = Evening(players=5)
    target = world.view(4).me
    for number in (0, 1):
        world.act(number, lambda sitting: acts.vote_away(sitting, target))
    world.until(lambda: world.heard(mc.DealEnded) and world.view().hand)
    assert not world.heard(mc.Regrouped)
    world.act(2, lambda sitting: acts.vote_away(sitting, target))
    world.until(lambda: world.machines[4].outcome and len(world.heard(mc.DealEnded)) == 3, within=30)
    assert [len(each.scores) for each in world.heard(mc.DealEnded)] == [5, 5, 4]
    assert (world.heard(mc.Regrouped)[0].voted_away, world.machines[4].outcome.status) == (target, "left")


def test_a_player_who_is_out_can_give_up_its_seat():
    world = Evening()
    world.act(2, acts.sit_out)
    world.until(lambda: world.view().out)
    world.act(2, acts.leave)
    world.until(lambda: world.heard(mc.Left), within=10)
    assert world.machines[2].outcome.status == "left" and len(world.view().players) == 2


def test_with_too_few_in_a_program_ends_the_game_after_a_timeout():
    world = Evening(players=2)
    world.act(0, acts.sit_out)
    world.until(lambda: world.machines[1].node.snapshot().stalled)
    assert TIMEOUT - 1 < world.until(lambda: world.machines[1].outcome) < TIMEOUT + 3
    assert world.machines[1].outcome.status == "complete"


@pytest.mark.parametrize("lost", [3, 30])
def test_a_peer_whose_journal_is_old_signs_nothing_and_stops(lost):
    world = Evening(game="tiny")
    world.until(lambda: world.heard(mc.DealEnded) and world.view().hand)
    machine = world.machines[1]
    del machine.disk._records[-lost - 3 :]
    machine.disk.sync()
    world.cut_power(machine)
    world.until(lambda: machine.running and machine.outcome, within=10)
    assert "older than what this seat has signed" in machine.outcome.reason and machine.node.keeps_journal
    assert not any(each.outcome for each in world.machines if each is not machine)
    machine.boot(world.now)
    with pytest.raises(mc.StorageError, match="older than"):
        machine.recover()


def test_replies_to_a_flood_of_requests_do_not_keep_a_player_from_voting():
    world = Evening()
    world.awaits(0)
    for _ in range(38):
        world.act(2, lambda sitting: sitting.seat.say_aside(lang.Private((lang.RequestStatus(),), 1)))
    world.after(0.2)
    world.act(1, lambda sitting: acts.vote_away(sitting, sitting.seat.state.player(2)))
    world.until(lambda: world.heard(mc.VotedAgainst, 0), within=1)


def test_a_seat_that_sits_out_stops_when_the_others_pause():
    world = Evening()
    world.act(2, acts.sit_out)
    world.until(lambda: world.view().out)
    world.act(1, lambda sitting: sitting.seat.require_chair().propose(PAUSE))
    world.until(lambda: world.machines[2].outcome, within=TIMEOUT)
    assert {machine.outcome.status for machine in world.machines} == {"paused"}


def test_the_transcript_of_a_stalled_table_shows_who_is_really_awaited_and_is_whole_afterwards():
    world = Evening(players=2, wait=math.inf)
    world.awaits(1)
    world.sleep(0, 20)
    world.thinking.clear()
    world.after(10)

    def audit():
        return mc.audit_transcript("\n".join([*world.machines[1].transcript.lines, ""]).encode(), [Pot()])

    assert [str(player) for player in audit().unfinished.awaited] == ["P0"]
    world.until(lambda: world.heard(mc.DealEnded))
    assert (audit().verdict, audit().deals) == ("incomplete", 1)


def test_a_move_that_an_absence_left_out_is_kept_in_a_copy():
    world = Evening(wait=math.inf)
    world.awaits(1)
    world._cut_off(world.machines[1], TIMEOUT + 30)
    world.thinking.clear()
    world.until(lambda: world.heard(mc.Regrouped))
    transcript = world.machines[1].transcript
    (kept,) = transcript.kept
    assert any(" Play " in line and line not in transcript.lines for line in kept)


def test_table_time_counts_each_deal_once():
    world = Evening()
    state = world.machines[0].seat.state
    began, before = world.now, state.series.seconds
    world.until(lambda: state.series.deals_finished >= 4)
    assert 0.6 * (world.now - began) < state.series.seconds - before < world.now - began + 2


def test_a_player_whose_link_is_just_back_gets_time_to_answer_the_roll_call():
    world = Evening()
    world.awaits(0)
    world.sleep(0)
    world.sleep(2, TIMEOUT + 2.5)
    world.machines[2].node.receive = world.machines[2].node.connect = lambda *_: None  # As if it were slow to answer.
    world.until(lambda: world.machines[1].node.snapshot().links, within=2 * TIMEOUT)
    assert 4 < world.until(lambda: world.machines[1].outcome) < 7
