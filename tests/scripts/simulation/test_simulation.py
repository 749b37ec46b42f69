"""A quick batch of the simulator, and proof that each of its checks can fail."""

import math
from dataclasses import replace
from itertools import count
from unittest.mock import patch

import pytest
from simulation import ledger
from simulation.checks import Broken
from simulation.disk import Disk
from simulation.game import GAMES
from simulation.memory import remembering
from simulation.scenario import CHEATS, TIMEOUT, Scenario
from simulation.world import World

from mentalcards import audit_transcript, tally_audits
from mentalcards.node.absence.rollcall import RollCall
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.journal.staleness import Staleness
from mentalcards.referee import procedure
from mentalcards.referee.cards import dealing
from mentalcards.referee.phases.digests import Digests
from mentalcards.referee.referee import Referee
from mentalcards.referee.regrouping import certificates
from mentalcards.referee.seating import bookkeeping
from mentalcards.rules.engine.script import Script
from mentalcards.seat.admissions import Admissions
from mentalcards.seat.duties import Duties

PAIR = Scenario(0, 2, [(0, 1)])
TRIANGLE = Scenario(0, 3, [(0, 1), (0, 2), (1, 2)])
QUICK = replace(TRIANGLE, game="pot", timeout=20)
VANISHING = replace(QUICK, absentees={2: 5})


def statuses(world):
    return {world.machines[number].outcome.status for number in world.scenario.faithful}


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_seed_keeps_every_promise(seed):
    with remembering():
        World(Scenario.of(seed)).run()


def test_a_seed_replays_exactly_whether_or_not_answers_are_remembered():
    scenario = replace(TRIANGLE, disorder=0.2, partitions=[40], power_cuts={1: [30]}, cheat=(2, "false proof", 2))
    traces = [], []
    World(scenario, traces[0].append).run()
    with remembering():
        assert statuses(World(scenario, traces[1].append).run()) == {"cheating"}
    assert traces[0] == traces[1] and any("loses power" in line for line in traces[0])


def test_a_crash_at_every_write_is_survived():
    """Every write of the host, and those of the guest until play begins: from there on the two do the same."""
    writes = World(PAIR).run().machines[0].disk.writes
    assert writes > 40
    for player, last in ((0, writes), (1, 20)):
        for write in range(1, last + 1):
            assert statuses(World(replace(PAIR, power_cuts={player: [write]})).run()) == {"complete"}


@pytest.mark.parametrize("how", CHEATS)
def test_a_cheat_is_caught_or_left_behind(how):
    world = World(replace(TRIANGLE, cheat=(2, how, 2))).run()
    assert statuses(world) == {"cheating" if how in ("equivocate", "false proof") else "complete"}
    assert world.checks.absent == ({"P2"} if how in ("stall", "stray regroup", "slow requests") else set())


def test_a_false_roll_call_does_not_force_a_default_move():
    world = World(replace(PAIR, cheat=(1, "false roll call", 0), thinking=TIMEOUT / 2)).run()
    commits = [line for line in world.machines[0].transcript.lines if ".00 Commit " in line]
    milliseconds = [int(line.split()[3].split(".")[1], 16) for line in commits]
    assert milliseconds[1] - milliseconds[0] > 1000 * TIMEOUT / 4


def test_a_player_whose_clock_restarted_gets_its_default_move_and_keeps_its_seat():
    world = World(replace(TRIANGLE, thinking=100 * TIMEOUT))

    def restart_the_awaited():
        (awaited,) = world.machines[0].seat.view().waiting_for
        world.cut_power(world.machines[int(awaited.name[1])])

    world.at(TIMEOUT - 20, restart_the_awaited)
    assert statuses(world.run()) == {"complete"} and not world.checks.absent
    assert any(" Late " in line for line in world.machines[0].transcript.lines)


def test_a_table_regroups_twice():
    mesh = [(one, other) for one in range(4) for other in range(one)]
    world = World(Scenario(0, 4, mesh, absentees={0: 5, 3: 5})).run()
    assert statuses(world) == {"complete"} and world.machines[1].regroupings == 2


def test_a_late_power_cut_is_resumed_by_a_recap():
    with remembering(), patch.object(Referee, "leap", autospec=True, side_effect=Referee.leap) as leap:
        world = World(replace(PAIR, game="pot", deals=4, late_cuts={1: (3, 10)})).run()
    assert statuses(world) == {"complete"} and leap.called


def test_an_old_copy_of_a_journal_stops_and_signs_nothing(monkeypatch):
    scenario = replace(TRIANGLE, absentees={2: 8}, returns_after=4, restarts="old copy", timeout=20)
    world = World(scenario).run()
    assert statuses(world) == {"complete"} and world.machines[2].disk.secrets["outdated"]
    monkeypatch.setattr(Staleness, "check", lambda self, *_: setattr(self, "ruled_out", True))
    monkeypatch.setattr(Staleness, "proves_journal_old", lambda *_: False)
    with pytest.raises(Broken, match="never sign twice"):
        World(scenario).run()


@pytest.mark.parametrize("how", ["quits", "voted_away"])
def test_the_others_play_on_when_a_player_goes(how):
    with remembering():
        world = World(replace(TRIANGLE, game="blind", deals=2, **{how: {2: 3}})).run()
    assert statuses(world) == {"complete"} and world.machines[2].outcome.status == "left"


def test_a_player_who_was_cut_off_may_give_up_even_if_another_restarts_from_before_the_game_began():
    chain = [(4, 0), (0, 3), (3, 2), (2, 1)]
    scenario = Scenario(70220, 5, chain, "pot", timeout=20, power_cuts={4: [43], 2: [4], 0: [31]})
    with remembering():
        world = World(replace(scenario, absentees={2: 3, 4: 5}, returns_after=5.35, restarts="old copy")).run()
    assert world.machines[1].outcome.status == "abandoned" and world._edges == chain


def test_a_cheating_host_can_have_a_guest_missed_whose_only_link_it_still_is():
    scenario = Scenario(2723, 3, [(1, 2), (1, 0)], "antes", timeout=20, cheat=(0, "selective", 0))
    with remembering():
        world = World(scenario).run()
    assert world._edges == [(0, 1), (0, 2)] and world.machines[1].outcome.status == "abandoned"


def test_the_ledger_pays_an_absentee_whose_own_file_shows_that_it_won():
    with remembering():
        world = World(Scenario.of(4583)).run()
    audits = [audit_transcript(each.transcript_bytes, GAMES.values()) for each in world.machines]
    winner = world.machines[2].seat.view().me  # It won 7, of which another absentee's 3 are open.
    assert audits[1].standings[winner] == -3 and tally_audits(audits).settled[winner.fingerprint] == 4


def test_the_loser_of_each_of_two_endings_pays_once():
    with remembering():
        world = World(Scenario.of(9503)).run()
    tally = tally_audits([audit_transcript(each.transcript_bytes, GAMES.values()) for each in world.machines])
    assert {tally.players[key].name: net for key, net in tally.settled.items()} == {"P0": -2, "P1": 3, "P2": -1}


def test_latecomers_sit_down_or_watch():
    edges = [*TRIANGLE.edges, (3, 1), (4, 2), (4, 0)]
    scenario = replace(QUICK, edges=edges, deals=3, latecomers={3: 0, 4: 0}, spectators=(3,))
    with remembering():
        host, *_, spectator, joiner = World(scenario).run().machines
    assert spectator.seat.me is None and spectator.seat.state.series.deals_finished == 3
    assert joiner.seat.me in host.seat.state.seating.seated


def test_a_paused_table_waits_for_everyone():
    trace = []
    with remembering():
        world = World(replace(QUICK, deals=2, pauses={1: 2}), trace.append).run()
    assert sum("ends as paused" in line for line in trace) == 3
    assert statuses(world) == {"complete"} and not world.checks.absent


@pytest.mark.parametrize(("patience", "status"), [(30, "complete"), (math.inf, "abandoned")])
def test_people_play_on_or_wait(patience, status):
    with remembering():
        world = World(replace(VANISHING, people={0: patience, 1: 0})).run()
    assert statuses(world) == {status} and world.now > 50


def test_the_checks_catch_a_player_left_out_by_a_minority(monkeypatch):
    monkeypatch.setattr(certificates, "is_majority", lambda *_: True)
    monkeypatch.setattr(RollCall, "lets_a_move_come", False)  # Or the missed line would come, and end the certificate.
    with pytest.raises(Broken, match="never left out"):
        World(replace(QUICK, cheat=(2, "false roll call", 2))).run()


@pytest.mark.parametrize("scenario", [replace(VANISHING, people={0: math.inf}), replace(QUICK, pauses={0: 0})])
def test_the_checks_catch_a_clock_that_decides_for_people(monkeypatch, scenario):
    monkeypatch.setattr(RollCall, "_needs_a_word", lambda *_: False)
    with pytest.raises(Broken, match="people decide"):
        for seed in range(5):  # In one of these, somebody is late back from the pause.
            World(replace(scenario, seed=seed)).run()


def test_the_checks_catch_a_spare_key_that_is_seated_unasked(monkeypatch):
    scenario = Scenario(0, 2, [(0, 1), (1, 2)], "pot", 3, 20, plotters=(1, 2), plot_begins=10**6, latecomers={2: 0})
    scenario.wary[0] = "abstain"
    assert len(World(scenario).run().machines[0].seat.state.seating.members) == 2
    monkeypatch.setattr(Admissions, "has_majority", True)
    with pytest.raises(Broken, match="people decide: P2 was seated"):
        World(scenario).run()


def test_the_checks_catch_a_debt_on_the_word_of_the_others(monkeypatch):
    monkeypatch.setattr(bookkeeping, "is_cheap", lambda *_: True)
    with pytest.raises(Broken, match="owe only what you signed: P2 must pay"):
        World(VANISHING).run()


def test_the_checks_catch_a_ledger_that_believes_a_cheats_file(monkeypatch):
    tally = ledger.tally_audits
    monkeypatch.setattr(ledger, "tally_audits", lambda audits: tally(audits[:1]))
    with pytest.raises(Broken, match="the cheats' files change what is settled"):
        World(replace(QUICK, plotters=(2,), plot_begins=10**6)).run()


def test_the_checks_catch_a_log_that_does_not_sync(monkeypatch):
    monkeypatch.setattr(Disk, "sync", lambda disk: setattr(disk, "_synced", min(len(disk._records), 8)))
    monkeypatch.setattr(Staleness, "check", lambda self, *_: setattr(self, "ruled_out", True))
    monkeypatch.setattr(Staleness, "proves_journal_old", lambda *_: False)
    with pytest.raises(Broken, match="never sign twice"):
        for write in range(20, 40):
            World(replace(PAIR, power_cuts={0: [write]})).run()


def test_the_checks_catch_a_key_released_before_the_digests(monkeypatch):
    class Skipped(Digests):
        def __init__(self, state, speakers):
            super().__init__(state, ())

    monkeypatch.setattr(dealing, "Digests", Skipped)
    with pytest.raises(Broken, match="no early key"):
        World(PAIR).run()


def test_the_checks_catch_different_results(monkeypatch):
    finish, bonus = procedure.finish_deal, count()

    def skewed(state, *arguments):
        state.seating.standings[0] += next(bonus)
        return finish(state, *arguments)

    monkeypatch.setattr(procedure, "finish_deal", skewed)
    with pytest.raises(Broken, match="one result"):
        World(PAIR).run()


def test_the_checks_catch_blame_of_an_honest_player(monkeypatch):
    lock = Duties._lock
    monkeypatch.setattr(Duties, "_lock", lambda duties, phase: replace(lock(duties, phase), proof=b"\1"))
    with pytest.raises(Broken, match="never blamed"):
        World(PAIR).run()


def test_the_checks_catch_a_peer_that_does_not_catch_up(monkeypatch):
    rewind = Feed.rewind
    monkeypatch.setattr(Feed, "rewind", lambda feed, step, steps: rewind(feed, step and step + 99, steps))
    with pytest.raises(Broken, match="finish"):
        for delivery in range(30, 70, 5):  # One of these partitions loses a line.
            World(replace(PAIR, partitions=[delivery])).run()


def test_the_checks_catch_silence_that_pays(monkeypatch):
    monkeypatch.setattr(Script, "hear_of_absence", lambda script, layout: setattr(script, "void", True))
    with pytest.raises(Broken, match="silence never pays"):
        for moment in range(6, 12):
            World(replace(TRIANGLE, game="pot", absentees={2: moment})).run()


def test_the_checks_catch_a_transcript_that_lacks_a_line():
    world = World(PAIR).run()
    world.machines[0].transcript.lines.pop()
    with pytest.raises(Broken, match="audit agrees"):
        world.checks.ended(world.machines, PAIR)
