import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from evenings import Evening
from simulation.game import GAMES
from simulation.memory import remembering

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.node import acts
from mentalcards.node.gossip.feed import Feed
from mentalcards.node.journal.log import MemoryLog, MemoryTranscript
from mentalcards.node.journal.schema import UNREADABLE, restore, store
from mentalcards.node.node import Node
from mentalcards.node.owner import Owner
from mentalcards.referee.lines.line import Line


@pytest.fixture(scope="module", autouse=True)
def _each_proof_is_checked_once():
    with remembering():
        yield


def after_deals(world, deals):
    world.until(lambda: world.machines[1].seat.state.series.deals_finished >= deals, within=1000)
    return world


class Resumed:
    """Another run from a copy of a machine's journal."""

    def __init__(self, machine, change=lambda recaps: recaps):
        log, saved = MemoryLog(), deepcopy(machine.disk)
        saved.sync()
        saved.recover(Random(0))
        recaps = {name: saved.secrets.pop(name) for name in list(saved.secrets) if name.startswith("recap")}
        log.lines, log.secrets, self.transcript = saved.lines, saved.secrets | change(recaps), MemoryTranscript()
        self.node = Node(log, self.transcript, Owner(machine.identity, lambda: 0, [machine.seat.state.game]), 0)
        self.log, self.checked = log, 0
        while self.node.replay():
            self.checked += 1
        self.seat = self.node.sitting.seat

    def hears(self, line):
        self.node.connect(feed := Feed(bytes(32), 2))
        self.node.receive(feed, str(line))
        self.node.flush()
        return self.seat.referee.outcome

    def knows(self):
        routine = [each for each in self.node.earlier if isinstance(each, mc.Committed) and not each.move]
        story = [each for each in self.node.earlier if each not in routine]
        chair = self.seat.chair
        return self.seat.state.between_deals(), self.seat.view(), self.transcript.lines, story, chair.sitting_out


def comparable(knowledge):
    state, *rest = knowledge
    seating = replace(state.seating, members=state.seating.players)
    return replace(state, seating=seating, deal=state.deal.layout.next_card, outputs=[]), rest


@pytest.fixture(scope="module")
def evening():
    world = after_deals(Evening(), 2)
    world.act(0, lambda sitting: acts.chat(sitting, "nice hand", None, None))
    return after_deals(world, 12)


def test_a_resume_checks_no_more_lines_after_many_deals_than_after_few(evening):
    few, many = Resumed(after_deals(Evening(), 4).machines[1]), Resumed(evening.machines[1])
    assert many.checked < few.checked + 10 < len(many.log) / 3


def test_it_knows_all_that_a_full_check_would_tell_it(evening):
    quick, slow = Resumed(evening.machines[1]), Resumed(evening.machines[1], lambda recaps: {})
    assert slow.checked == len(slow.log) and comparable(quick.knows()) == comparable(slow.knows())
    assert mc.Chat(quick.seat.state.player(0), "nice hand") in quick.node.earlier
    assert quick.transcript.lines == evening.machines[1].transcript.lines[: len(quick.transcript.lines)]


def test_a_full_check_makes_the_recaps_that_were_missing(evening):
    slow = Resumed(evening.machines[1], lambda recaps: {})
    made = {name: value for name, value in slow.log.secrets.items() if name.startswith("recap")}
    assert Resumed(evening.machines[1], lambda recaps: made).checked == Resumed(evening.machines[1]).checked


def test_comings_and_goings_are_learnt_from_the_lines():
    world = after_deals(Evening(), 1)
    world.sleep(2, 80)
    world.until(lambda: world.heard(mc.CameBack))
    after_deals(world, world.machines[1].seat.state.series.deals_finished + 3).act(1, acts.sit_out)
    after_deals(world, world.machines[1].seat.state.series.deals_finished + 4)
    for machine in world.machines[:2]:
        quick, slow = Resumed(machine), Resumed(machine, lambda recaps: {})
        assert quick.checked < slow.checked and comparable(quick.knows()) == comparable(slow.knows())


def test_an_aside_in_a_deal_passed_over_keeps_its_effect():
    world, address = after_deals(Evening(), 2), lang.Address(bytes(32), ("tcp://192.0.2.1:7000",))
    world.act(0, lambda sitting: sitting.say(address))
    resumed = Resumed(after_deals(world, 6).machines[1])
    assert resumed.checked < len(resumed.log) / 2 and resumed.node._neighbours.addresses[0].routes == address.routes


class Pointing(mc.Game):
    """As in Go Fish, a move names a player."""

    name = "pointing"

    async def play(self, table):
        first, *_, last = table.players
        point = mc.Action("point", mc.PlayerChoice("player", [first]))
        await table.ask(last, [point], default=mc.Move("point", first))
        return mc.Result([first])


def test_a_change_of_name_is_learnt_from_the_lines(monkeypatch):
    monkeypatch.setitem(GAMES, "pointing", Pointing())
    world = after_deals(Evening(game="pointing"), 2)
    world.act(0, lambda sitting: sitting.seat.require_chair().propose(lang.ModifyPlayer((), "", "Zed")))
    seat = Resumed(after_deals(world, 6).machines[1]).seat
    assert not seat.referee.outcome and seat.state.player(0).name == "Zed"


class Partners(mc.Game):
    """Two names for one purse."""

    name = "partners"

    async def play(self, table):
        purses = table.memory or dict.fromkeys("ab", [])  # noqa: RUF024
        purses["a"].append(table.number)
        await table.ask(table.players[0], ["knock"], default=mc.Move("knock"))
        return mc.Result(scores={table.players[0]: len(purses["b"])}, memory=purses)


def test_a_memory_that_holds_one_list_in_two_places_still_does(monkeypatch):
    monkeypatch.setitem(GAMES, "partners", Partners())
    machine = after_deals(Evening(game="partners"), 5).machines[1]
    resumed = Resumed(machine)
    assert not resumed.seat.referee.outcome and resumed.seat.state.series.memory == machine.seat.state.series.memory


def test_no_deal_is_passed_over_once_the_table_has_ended_for_us(evening, monkeypatch):
    monkeypatch.setattr(mc.Table, "add_cards", None)  # As if a library that the rules use had changed.
    quick, slow = Resumed(evening.machines[1]), Resumed(evening.machines[1], lambda recaps: {})
    assert quick.seat.referee.outcome == slow.seat.referee.outcome and quick.transcript.lines == slow.transcript.lines


def recapped_deals(log):
    return {restore(value["advance"]).deals_finished for name, value in log.secrets.items() if name.startswith("recap")}


def test_a_deal_is_not_passed_over_until_no_regrouping_can_go_back_into_it(evening):
    resumed = Resumed(evening.machines[1])
    assert max(recapped_deals(resumed.log)) == resumed.seat.state.series.deals_finished - 1


def test_nor_is_the_deal_before_a_regrouping():
    world = after_deals(Evening(), 4)
    world.awaits(2)
    before = world.machines[1].seat.state.series.deals_finished
    world.sleep(2, 10_000)
    world.until(lambda: world.heard(mc.Regrouped))
    recapped = recapped_deals(Resumed(after_deals(world, before + 4).machines[1]).log)
    assert before not in recapped and {before - 1, before + 3} <= recapped


def old_vote(world, seat):
    lines = map(Line.parse, world.machines[1].disk.lines[60:])
    return next(line for line in lines if line.seat == seat and line.text.startswith("Agree"))


def test_a_second_line_for_a_place_in_a_deal_passed_over_still_convicts(evening):
    second = replace(old_vote(evening, 2), after=bytes(32)).signed(evening.machines[2].node.key)
    outcome = Resumed(evening.machines[1]).hears(second)
    assert (outcome.code, outcome.culprit.seat) == ("two_lines_for_one_place", 2)


def test_our_own_line_from_such_a_deal_does_not_prove_the_journal_old(evening):
    resumed = Resumed(evening.machines[1])
    assert not resumed.hears(old_vote(evening, 1))
    lost = replace(old_vote(evening, 1), after=bytes(32)).signed(evening.machines[1].node.key)
    assert "older" in resumed.hears(lost).reason


@pytest.mark.parametrize("damage", [{"advance": ["os:system", {}]}, {"advance": 3}, {"later": 1}, {"steps": []}])
def test_an_unreadable_recap_costs_only_time(evening, damage):
    resumed = Resumed(evening.machines[1], lambda recaps: {name: each | damage for name, each in recaps.items()})
    assert resumed.checked == len(resumed.log)
    mended = {name: value for name, value in resumed.log.secrets.items() if name.startswith("recap")}
    assert Resumed(evening.machines[1], lambda recaps: mended).checked < len(resumed.log) / 3


def test_the_story_of_a_long_evening_is_its_last_deals_with_no_gap(evening, monkeypatch):
    monkeypatch.setattr("mentalcards.node.journal.replay._DEALS_RETOLD", 3)
    told = [each.number for each in Resumed(evening.machines[1]).node.earlier if isinstance(each, mc.DealEnded)]
    assert told == [9, 10, 11, 12]


def test_values_come_back_with_their_types():
    ann = mc.Player(0, "Ann", "F00D")
    value = {(1, 2): [frozenset({ann}), b"\0", None, 1.5], "move": mc.Move("raise", (1, 2), player=ann, by_clock=True)}
    back = restore(json.loads(json.dumps(store(value))))
    assert back == value and (back["move"].player.name, back["move"].by_clock) == ("Ann", True)


@pytest.mark.parametrize("stored", [["pathlib:Path", {}], ["CardView", {"id": 1}], ["TimedOut", {"id": 1}], []])
def test_only_the_schemas_classes_are_restored_and_only_with_their_fields(stored):
    with pytest.raises(UNREADABLE):
        restore(stored)


@pytest.mark.parametrize("name", ["Notice", "mentalcards.a_file_that_has_moved:Notice"])
def test_a_stored_class_may_move_and_gain_fields(name):
    assert restore([name, {"text": "hello"}]) == mc.Notice("hello")


def test_a_games_own_objects_are_not_stored():
    with pytest.raises(TypeError):
        store({"memory": Random()})
