"""When a peer signs `Missing`, and who decides: real nodes on the simulator's clock."""

import math
from dataclasses import replace
from itertools import takewhile

import pytest
from evenings import Evening
from simulation.game import GAMES

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.games import load_game
from mentalcards.node import acts
from mentalcards.referee.lines.line import Line
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.regrouping.certificates import is_charge
from mentalcards.referee.state import PAUSE
from mentalcards.seat import Signer, Vault

TIMEOUT, GRACE = 8, 2


class Anytime(mc.Game):
    name = "anytime"

    async def play(self, table):
        await table.roll(2)
        await table.ask_any({player: ["wave"] for player in table.players})
        return mc.Result()


class Trio(mc.Game):
    """It needs all three, and nothing is ever at stake."""

    name, players = "trio", range(3, 4)

    async def play(self, table):
        table.cheap = dict.fromkeys(table.players, 1)
        await table.roll(2)
        await table.ask(table.players[0], ["go"])
        return mc.Result()


@pytest.fixture(autouse=True)
def more_games(monkeypatch):
    for game in (Anytime(), Trio(), load_game("hearts"), load_game("hanabi")):
        monkeypatch.setitem(GAMES, game.name, game)


def absent(world):
    return {str(player) for event in world.heard(mc.Regrouped) for player in event.absent}


def snapshot(world, number=1):
    return world.machines[number].node.snapshot()


def never_regroups(world, number):
    world.machines[number].seat.chair._regroup = lambda due: None


def people(**settings):
    world = Evening(timeout=TIMEOUT, wait=math.inf, **settings)
    for machine in world.machines:
        sitting = machine.node.sitting
        sitting.roll_call._owner, sitting.returns._asks = replace(sitting._owner, absence="ask"), True
    return world


def with_a_sleeper(world=None, seconds=100 * TIMEOUT):
    world = world or Evening(players=5, timeout=TIMEOUT)
    world.awaits(0)
    world.sleep(0, seconds)
    return world


def test_a_staller_who_tells_each_player_another_story_is_the_only_one_left_out():
    world = Evening(timeout=TIMEOUT)
    world.awaits(2)
    cheat = world.machines[2]
    cheat.seat.play_default = lambda: None
    for victim, told in ((0, 1), (1, 0)):
        line = str(cheat.seat.chair.charge(cheat.seat.charge_against(victim)))
        node = world.machines[told].node
        world.act(told, lambda _, node=node, line=line: node.receive(node._neighbours.feeds[0], line))
    assert TIMEOUT < world.until(lambda: world.heard(mc.Regrouped)) < TIMEOUT + 2 * GRACE
    assert absent(world) == {"P2"}


def test_a_line_that_was_given_to_one_player_alone_is_passed_on_before_anyone_is_missed():
    world = with_a_sleeper(Evening(timeout=TIMEOUT))
    compared = []
    neighbours = world.machines[1].node._neighbours
    neighbours.compare_lines = lambda: compared.append(world.now)
    world.until(
        lambda: any(" Of 00 End" in line for line in world.machines[1].disk.lines[-3:] if ".01 Missing" in line)
    )
    assert compared and world.now - compared[0] >= GRACE


def test_a_line_that_the_referee_cannot_play_has_not_come():
    world = Evening(timeout=TIMEOUT)
    world.awaits(2)
    cheat = world.machines[2].seat
    cheat.play_default = lambda: None
    line = cheat.signer.sign(2, cheat.state.table, cheat.state.position, 2, bytes(32), [lang.Toss(2)])
    for number in (0, 1):
        world.act(number, lambda sitting: sitting.receive(line))
    world.until(lambda: absent(world) == {"P2"}, within=TIMEOUT + 3 * GRACE)


def test_a_certificate_is_in_the_journal_before_the_regroup_that_it_causes():
    world = with_a_sleeper(Evening(timeout=TIMEOUT))
    world.until(lambda: world.heard(mc.Regrouped))
    lines = [line for line in map(Line.parse, world.machines[1].disk.lines) if is_charge(line) or line.at.round == 3]
    assert {line.seat for line in takewhile(is_charge, lines)} == {1, 2}


def test_a_peer_with_no_link_misses_nobody():
    world = Evening(timeout=TIMEOUT, wait=math.inf)
    world.awaits(0)
    world._cut_off(world.machines[1], 3 * TIMEOUT)
    world.until(lambda: world.heard(mc.Regrouped, 0), within=4 * TIMEOUT)
    world.until(lambda: world.heard(mc.Regrouped), within=4 * TIMEOUT)
    assert not any(".01 Missing" in line and " Of 0" in line for line in world.machines[1].disk.lines)


def test_a_player_who_never_signs_the_regroup_is_left_out_next():
    world = with_a_sleeper()
    never_regroups(world, 4)
    world.until(lambda: world.heard(mc.Regrouped), within=2 * TIMEOUT + 5 * GRACE)
    assert absent(world) == {"P0", "P4"}


def test_a_player_who_restarts_just_in_time_gets_time_to_think_once():
    world = Evening(timeout=TIMEOUT)
    world.awaits(0)
    for _ in range(2):
        world.machines[0].seat.play_default = lambda: None
        world.after(TIMEOUT - 3)
        assert not world.heard(mc.Regrouped)
        world.machines[0].disk.sync()
        world.cut_power(world.machines[0])
        world.until(lambda: world.machines[0].running)
    world.machines[0].seat.play_default = lambda: None
    assert world.until(lambda: world.heard(mc.Regrouped)) < TIMEOUT - 1


def test_a_nap_counts_towards_a_players_own_default_move():
    world = Evening(timeout=TIMEOUT)
    world.awaits(0)
    world.sleep(0, TIMEOUT - 0.5)
    world.machines[1].node.sitting.clock.welcome_back = world.machines[2].node.sitting.clock.welcome_back = id
    world.until(lambda: world.heard(mc.DealEnded))
    assert not world.heard(mc.Regrouped)


def test_a_costly_absence_waits_for_the_people_and_so_does_the_return():
    world = with_a_sleeper(people(), seconds=6 * TIMEOUT)
    world.after(4 * TIMEOUT)
    assert not world.heard(mc.Regrouped) and snapshot(world).must_decide
    (away,) = snapshot(world).away
    assert (away.player.name, away.stake, away.cheap) == ("P0", 1, False) and away.seconds > 4 * TIMEOUT
    world.act(1, acts.play_on)
    world.after(GRACE)
    assert not world.heard(mc.Regrouped) and snapshot(world).playing_on and not snapshot(world).must_decide
    world.act(2, acts.play_on)
    world.thinking.clear()
    world.until(lambda: snapshot(world, 0).open_loss == 1)
    finished = len(world.heard(mc.DealEnded))
    world.until(lambda: len(world.heard(mc.DealEnded)) > finished + 2)
    assert not world.heard(mc.CameBack) and snapshot(world, 0).must_confirm_return
    world.act(0, acts.come_back)
    world.until(lambda: world.heard(mc.CameBack), within=TIMEOUT)


def test_a_cheap_absence_goes_by_the_clock_among_people_too():
    world = people(folders=[0])
    world.until(lambda: world.view(1).excused and world.view(2).excused)
    world.sleep(0, 3 * TIMEOUT)
    world.until(lambda: world.heard(mc.Regrouped), within=2 * TIMEOUT)
    world.until(lambda: world.heard(mc.CameBack), within=4 * TIMEOUT)


def test_a_move_that_is_signed_and_not_yet_agreed_makes_an_absence_costly():
    world = people(game="trio")
    world.awaits(0)
    world.sleep(2)
    roll_call = world.machines[1].node.sitting.roll_call
    assert roll_call._cost(0).cheap
    world.thinking.clear()
    world.until(lambda: not roll_call._cost(0).cheap, within=GRACE)


def test_a_folded_player_does_not_block_the_majority():
    world = people(folders=[0])
    world.awaits(2)
    world.sleep(2)
    world.until(lambda: snapshot(world).must_decide)
    world.after(TIMEOUT)
    assert not any(" Of 02 End" in line for line in world.machines[0].disk.lines)
    world.act(1, acts.play_on)
    world.until(lambda: world.heard(mc.Regrouped), within=2 * GRACE)


def test_a_folded_majority_is_asked_when_everyone_with_a_stake_is_away():
    world = people(players=5, folders=[0, 1, 2])
    world.awaits(4)
    world.sleep(3)
    world.machines[4].seat.play_default = lambda: None
    world.machines[1].seat.state.deal.script.table.done = {world.view(3).me}  # So that the staller alone has one.
    world.until(lambda: snapshot(world).away)
    world.after(2 * GRACE)
    assert snapshot(world).must_decide and not any(" Of 04 End" in line for line in world.machines[1].disk.lines)


@pytest.mark.parametrize(("game", "players"), [("hearts", 4), ("hanabi", 3)])
def test_a_sleeper_gets_no_new_deal_from_a_clock(game, players):
    world = with_a_sleeper(people(players=players, game=game), seconds=4 * TIMEOUT)
    deal = world.view().hand
    world.after(3 * TIMEOUT)
    assert snapshot(world).must_decide
    world.until(lambda: not snapshot(world).away, within=2 * TIMEOUT)
    assert not world.heard(mc.Regrouped) and {card.id for card in deal} & {card.id for card in world.view().hand}


def test_no_clock_leaves_too_few_to_play_before_the_wait_has_run_out():
    world = with_a_sleeper(Evening(game="trio", timeout=TIMEOUT, wait=3 * TIMEOUT))
    assert 4 * TIMEOUT - 2 < world.until(lambda: world.heard(mc.Regrouped)) < 5 * TIMEOUT


def test_two_who_are_back_from_a_pause_can_play_on_and_no_clock_does_it_for_them():
    world = Evening(timeout=TIMEOUT)
    world.awaits(1)
    world.act(1, lambda sitting: sitting.seat.chair.propose(PAUSE))
    world.until(lambda: all(machine.outcome for machine in world.machines))
    world.sleep(0, 100 * TIMEOUT)
    for machine in world.machines[1:]:
        machine.disk.sync()
        world.cut_power(machine)
    world.after(10 * TIMEOUT)
    assert not world.heard(mc.Regrouped) and [each.player.name for each in snapshot(world).away] == ["P0"]
    for number in (1, 2):
        assert snapshot(world, number).must_decide
        world.act(number, acts.play_on)
    world.thinking.clear()
    world.until(lambda: world.heard(mc.DealEnded), within=TIMEOUT)


def test_where_anyone_may_move_a_dead_peer_is_missed_and_an_idle_one_is_not():
    world = Evening(game="anytime", timeout=TIMEOUT)
    world.thinking.update(range(3))
    world.after(3 * TIMEOUT)
    assert not snapshot(world).away and not world.heard(mc.Regrouped) and snapshot(world).timeout_due is None
    world.sleep(0)
    world.until(lambda: world.heard(mc.Regrouped), within=TIMEOUT + 2 * GRACE)
    assert absent(world) == {"P0"}


def test_a_move_made_in_a_freeze_does_not_land_in_the_next_deal():
    world = Evening(game="anytime", timeout=TIMEOUT)
    world.thinking.update(range(3))
    world.until(lambda: world.view(1).prompt and world.view(2).prompt)
    world.sleep(0)
    wishes = []
    for _ in range(2):
        world.act(1, lambda sitting: wishes.append(sitting.seat.chair.play(mc.Move("wave"))))
    world.machines[1].seat.referee.undecided.sole_move = world.machines[2].seat.referee.undecided.sole_move = bool
    world.until(lambda: wishes[1].done)
    assert world.heard(mc.Voided) and wishes[1].refusal.code == "stale_prompt" and not world.heard(mc.DealEnded)


def test_there_is_no_playing_on_while_nobody_is_away():
    with pytest.raises(mc.Refusal, match="nobody is away"):
        people().act(1, acts.play_on)


def test_a_vote_that_its_voter_never_signs_does_not_stall_a_table_of_three():
    world = Evening(timeout=TIMEOUT)
    target = world.view(0).me
    world.machines[2].node.sitting.dismissal.hear = lambda *_: None
    for number in (1, 2):
        world.act(number, lambda sitting: acts.vote_away(sitting, target))
    world.until(lambda: len(world.heard(mc.DealEnded)) == 2, within=2 * TIMEOUT)
    assert not absent(world)


def test_a_sleeper_who_wakes_regroups_with_the_one_who_had_signed_it_away():
    world = Evening(timeout=TIMEOUT, wait=10 * TIMEOUT)
    world.awaits(0)
    world.machines[0].seat.play_default = lambda: None
    never_regroups(world, 2)
    world.sleep(0, TIMEOUT + 6)
    world.until(lambda: world.machines[1].seat.referee.frozen)
    world.sleep(2)
    world.until(lambda: world.heard(mc.Regrouped), within=3 * TIMEOUT)
    assert absent(world) == {"P2"}


def test_a_flood_of_chat_hides_no_line_of_the_roll_call():
    world = Evening(timeout=TIMEOUT)
    cheat, sitting = world.machines[2].seat, world.machines[1].node.sitting
    for _ in range(100):
        sitting._allowance.spend(cheat.chair.aside(lang.Missing()), sitting.clock.now, sitting.seat.step)
    assert sitting.receive(cheat.chair.aside(lang.Missing())) is None
    assert sitting.receive(cheat.chair.charge(cheat.charge_against(0))) is Reception.ACCEPTED


def test_a_link_is_not_dropped_for_passing_on_what_an_earlier_holder_of_a_seat_signed():
    world = with_a_sleeper()
    seat, stranger = world.machines[1].seat, Signer(Vault())
    stale = stranger.sign(2, seat.state.table, seat.state.position, 4, seat.state.history, [lang.Toss(2)])
    assert world.machines[1].node.sitting.receive(stale) is Reception.FORGED
    world.until(lambda: world.heard(mc.Regrouped))
    assert world.machines[1].node.sitting.receive(stale) is Reception.IGNORED


def test_a_leaver_passes_on_the_confirmation_that_it_alone_was_shown():
    """Without it the others would need a majority of the old voters, of whom one has left and one is silent."""
    world = Evening(players=4, timeout=TIMEOUT)
    cheat = world.machines[3].seat

    def deafen(node, receive):
        def unless_confirming(feed, text):
            is_hidden = feed.key == cheat.vault.key.public and len(cheat.state.seating.seated) == 3
            if not is_hidden or (" Verify " in text and " Elapsed " in text):
                receive(feed, text)

        node.receive = unless_confirming

    for machine in world.machines[1:3]:
        deafen(machine.node, machine.node.receive)
    world.act(0, acts.leave)
    world.until(lambda: world.machines[0].outcome)
    ended = world.machines[0].node  # What it has sent still arrives, but its process is gone.
    ended.tick = ended.receive = lambda *_: None
    world.until(lambda: world.heard(mc.Regrouped), within=6 * TIMEOUT)
    assert absent(world) == {"P3"}
