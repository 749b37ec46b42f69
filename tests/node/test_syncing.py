import json
from collections import Counter
from dataclasses import replace

import pytest
from evenings import Evening
from simulation.memory import remembering
from simulation.scenario import TIMEOUT

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.node.gossip.feed import SPARED_LINES, Feed, mark
from mentalcards.node.gossip.frames import write_frame
from mentalcards.referee.lines.line import Line


@pytest.fixture(autouse=True)
def _each_proof_is_checked_once():
    with remembering():
        yield


def linked(**settings):
    """Everyone has said whom it has links to."""
    world = Evening(**settings)
    world.after(2)
    return world


def deals(world):
    return min(machine.seat.state.series.deals_finished for machine in world.machines)


def filter_sending(machine, change):
    """`change` takes a neighbour's key and a text, and gives the texts to send."""
    machine.outgoing = lambda feed: [new for text in machine.node.outgoing(feed) for new in change(feed.key, text)]


def lines_sent(world):
    sent, start = Counter(), deals(world)
    world.checks.sent = lambda machine, text: sent.update([text] if text.startswith("mc") else [])
    world.until(lambda: deals(world) >= start + 3)
    return sent


def test_when_all_are_linked_a_line_reaches_each_player_about_once():
    sent = lines_sent(linked(players=4))
    assert len(sent) > 50 and sum(sent.values()) < 1.2 * 3 * len(sent)


def test_a_player_who_keeps_its_lines_from_one_neighbour_delays_play_once_and_briefly():
    world = linked()
    victim, start = world.machines[1].node.key.public, deals(world)
    filter_sending(world.machines[2], lambda key, text: [text] * (key != victim or text.startswith("{")))
    longest = 0
    while deals(world) < start + 2:
        world.step()
        longest = max(longest, *(machine.node.sitting.clock.held_up for machine in world.machines))
    assert longest < 3 < TIMEOUT / 4 and not world.heard(mc.Regrouped)


def test_a_kept_line_is_fetched_even_when_no_later_line_shows_that_it_is_lacking():
    world = linked()
    world.awaits(2)
    world.thinking |= {0, 1}
    cheat, victim = world.machines[2], world.machines[1]
    filter_sending(cheat, lambda key, text: [text] * (key != victim.node.key.public or text.startswith("{")))
    world.act(2, lambda sitting: sitting.seat.play_default())
    filter_sending(world.machines[0], lambda key, text: [text] * (text.startswith("{") or Line.parse(text).seat != 0))
    world.until(lambda: any(" Play " in line and line not in victim.disk.lines for line in cheat.disk.lines))
    world.until(lambda: all(line in victim.disk.lines for line in cheat.disk.lines if " Play " in line), within=3)


def test_a_peer_that_asks_again_is_not_sent_the_shuffles_and_keys_that_it_holds():
    world = linked()
    world.thinking |= {0, 1, 2}
    world.after(2)
    sent = []
    world.checks.sent = lambda machine, text: sent.append(text)
    world.machines[1].node._neighbours.compare_lines()
    world.after(2)
    assert any(" Lock " in line for line in world.machines[1].disk.lines[-40:])
    assert any(" Agree " in text for text in sent) and not any(" Lock " in text for text in sent)


def test_a_second_list_of_spared_lines_does_not_cancel_the_first():
    world = linked()
    machine, feed = world.machines[1], Feed(bytes(32), 2)
    machine.run(lambda: machine.node.connect(feed), world.now)
    machine.node.outgoing(feed)
    for line in ("a line that never came", machine.disk.lines[-1]):
        machine.node.receive(feed, write_frame("spared", marks=[mark(line)]))
    machine.run(machine.node.tick, world.now + 1)
    assert any('"sync"' in text for text in machine.node.outgoing(feed))


def test_two_last_lines_convict_their_signer_though_each_player_was_given_one():
    world = linked()
    world.checks.told = lambda machine, events: world.events[machine].extend(events)
    world.checks.sent = lambda *_: None
    cheat, victim = world.machines[2], world.machines[1].node.key.public
    world.act(0, lambda sitting: sitting.seat.require_chair().propose(lang.ModifyGame(None, (("deals", "2"),))))

    def two_faced(key, text):
        line = Line.parse(text) if text.startswith("mc") else None
        if key == victim and line and line.seat == 2 and " Elapsed " in text and cheat.seat.state.is_over():
            return [str(replace(line, text=line.text.replace("Seconds 0", "Seconds 1")).signed(cheat.node.key))]
        return [text]

    filter_sending(cheat, two_faced)
    world.until(lambda: all(world.heard(mc.Outcome, number) for number in (0, 1)), within=1000)
    assert "cheating" in [world.heard(mc.Outcome, number)[0].status for number in (0, 1)]


def test_evidence_reaches_a_neighbour_who_was_to_hear_it_from_the_cheat():
    world = linked()
    world.checks.told = world.checks.sent = lambda *_: None
    cheat, witness = world.machines[2], world.machines[0]
    first = next(line for line in map(Line.parse, reversed(cheat.disk.lines)) if line.seat == 2 and line.at.round)
    witness.node.connect(feed := Feed(bytes(32), 2))
    witness.node.receive(feed, str(replace(first, after=bytes(32)).signed(cheat.node.key)))
    witness.node.tick = lambda: None  # It names nothing that it has spared.
    world.until(lambda: world.machines[1].outcome, within=2)
    assert world.machines[1].outcome.culprit.seat == 2


def test_evidence_does_not_wait_behind_all_that_was_played_since_a_line_was_spared():
    world = linked()
    world.until(lambda: deals(world) >= 2)
    world.scenario.edges.remove((1, 2))
    world.until(lambda: deals(world) >= 12, within=1000)
    cheat, witness = world.machines[2], world.machines[0]
    first = next(line for line in map(Line.parse, reversed(witness.disk.lines)) if line.seat == 2 and line.at.round)
    cheats_link, victims_link = (
        next(feed for feed in witness.node._neighbours.feeds if feed.key == each.node.key.public)
        for each in (cheat, world.machines[1])
    )
    witness.node.receive(cheats_link, str(replace(first, after=bytes(32)).signed(cheat.node.key)))
    witness.node.flush()
    assert 0 < len(witness.node.outgoing(victims_link)) < SPARED_LINES


@pytest.mark.parametrize(
    "frame", [{"seats": [[]]}, {"seats": [1] * 99}, {"type": "spared", "marks": [1]}, {"type": "history", "step": "9"}]
)
def test_a_malformed_frame_ends_the_link(frame):
    node = Evening().machines[0].node
    node.connect(feed := Feed(bytes(32), 2))
    node.receive(feed, json.dumps({"type": "links"} | frame))
    assert "field" in feed.closing


def test_a_returning_seat_sees_its_progress_and_asks_to_be_dealt_in_only_when_it_has_caught_up():
    world = linked()
    sleeper, held = world.machines[2], []
    world.sleep(2, 10_000)
    world.until(lambda: world.machines[0].seat.state.series.deals_finished >= 12, within=1000)
    sleeper.node.connect(feed := Feed(world.machines[0].node.key.public, 2))
    world.machines[0].node.connect(far := Feed(sleeper.node.key.public, 2))
    world.machines[0].node.receive(far, sleeper.node.outgoing(feed)[0])
    world.machines[0].node.flush()
    while world.machines[0].node.has_news(far):
        held += world.machines[0].node.outgoing(far)
    shares = []
    for number, text in enumerate(held):
        sleeper.run(lambda: (sleeper.node.receive(feed, text), sleeper.node.tick()), world.now + number / 100)  # noqa: B023
        shares.append(sleeper.node.snapshot().catching_up)
        assert shares[-1] is None or not any(" Back " in line for line in sleeper.disk.lines)
    known = [share for share in shares if share is not None]
    assert known == sorted(known) and known[0] < 0.3 and known[-1] > 0.9 and shares[-1] is None
    assert any(" Back " in line for line in sleeper.disk.lines)


def test_one_lying_neighbour_cannot_keep_a_seat_catching_up():
    node = Evening().machines[0].node
    node.connect(feed := Feed(bytes(32), 2))
    node.receive(feed, write_frame("history", step=10**6))
    assert node.snapshot().catching_up is None


def test_a_link_that_asks_again_and_again_is_answered_once_a_round_and_not_forgotten():
    world = Evening()
    machine, feed = world.machines[0], Feed(bytes(32), 2)
    machine.node.connect(feed)

    def answers(job, later=0):
        machine.run(job, world.now + later)
        return machine.node.outgoing(feed).count(write_frame("synced"))

    assert [answers(lambda: machine.node.receive(feed, write_frame("sync", step=0))) for _ in range(3)] == [1, 0, 0]
    assert [answers(machine.node.tick, later) for later in (1, 2)] == [1, 0]
