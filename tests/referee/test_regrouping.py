"""Going silent: what it voids, what it cannot undo, and what it costs. Version 2 goes further: test_absence.py."""

import pytest
from cheats_with_absence import regroup_of
from rigged import DECK, EVERYONE, SHUFFLE, Rigged, shuffled, waiting_for_cyd, with_deck

from mentalcards import language as lang
from mentalcards.games import find_game
from mentalcards.referee import events
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Closing, Digests
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.referee.phases.unlocking import Unlocking
from mentalcards.rules import Move

pytestmark = pytest.mark.usefixtures("protocol")
only_version_1 = pytest.mark.parametrize("protocol", [1], indirect=True)
ANN_WINS = lang.EndDeal((("00", "5"), ("02", "-5")), (0,))


def without_cyd(table):
    table.offline.add("Cyd")
    table.regroup("Ann", "Bob")
    return table


def assert_ends_fairly(table, survivors=("Ann", "Bob")):
    if not table.seats[survivors[0]].referee.outcome:
        table.propose(survivors[0], lang.EndGame())
    assert len({table.transcript(name) for name in survivors}) == 1
    audit = table.audit(survivors[0])
    assert audit.verdict == "fair", audit.reason
    assert {table.seats[name].referee.outcome.digest for name in survivors} == {audit.digest}
    return audit


@pytest.mark.parametrize("kind", [Ballots, Locking, Digests, Unlocking])
def test_silence_voids_the_deal_and_is_never_called_cheating(kind, protocol):
    table = waiting_for_cyd(with_deck(deals=0), kind, lang.CommandSet((SHUFFLE, lang.Unlock(DECK, EVERYONE))))
    old_lock = table.state.seating.members[0].locks
    (regrouped,) = assert_ends_fairly(without_cyd(table)).regroupings
    assert ([str(p) for p in regrouped.absent], [str(p) for p in regrouped.by]) == (["Cyd"], ["Ann", "Bob"])
    assert regrouped.void_deal == 1 and (table.state.seating.members[0].locks != old_lock) == (protocol == 1)


def test_a_deal_that_every_survivor_has_signed_stands():
    table = without_cyd(waiting_for_cyd(shuffled(deals=0), Closing, ANN_WINS))
    audit = assert_ends_fairly(table)
    assert (audit.deals, audit.regroupings[0].void_deal, list(audit.standings.values())) == (1, None, [5, 0, -5])


def test_an_end_that_every_survivor_has_signed_voids_no_deal_and_costs_nothing():
    table = without_cyd(waiting_for_cyd(Rigged("holdem", deals=0), Closing, lang.EndGame()))
    audit = assert_ends_fairly(table)
    assert (audit.regroupings[0].void_deal, list(audit.standings.values())) == (None, [0, 0, 0])


@only_version_1
def test_a_deal_that_a_survivor_has_not_signed_is_void():
    table = waiting_for_cyd(shuffled(deals=0).hold(Closing, "Bob"), Closing, ANN_WINS)
    without_cyd(table).release("Bob")
    audit = assert_ends_fairly(table)
    assert (audit.deals, audit.regroupings[0].void_deal, list(audit.standings.values())) == (0, 1, [0, 0, 0])


def test_a_line_that_one_survivor_holds_counts_for_all():
    table = waiting_for_cyd(with_deck(deals=0), Locking, SHUFFLE)
    lock = table.cyd.chair.draft()
    table.offline |= {"Bob", "Cyd"}
    table.send(lock, to=["Ann"]).regroup("Ann", "Bob")
    table.reconnect("Bob")
    assert_ends_fairly(table)
    assert str(lock) in table.transcripts["Bob"]


@only_version_1
def test_a_line_that_comes_after_the_regroups_counts_for_nobody():
    table = waiting_for_cyd(with_deck(deals=0), Locking, SHUFFLE)
    lock = table.cyd.chair.draft()
    table.offline.add("Cyd")
    table.sign_regroup("Ann", [0, 1])
    table.run()
    table.send(lock, to=["Ann", "Bob"]).regroup("Bob", "Ann")
    assert_ends_fairly(table)
    assert str(lock) not in table.transcripts["Ann"]


def test_pooled_lines_may_complete_the_phase_in_which_a_survivor_quits():
    table = shuffled(players=5, deals=0)
    table.seats["Bob"].say_aside(lang.Quit())
    waiting_for_cyd(table.hold(Closing, "Dee"), Closing, ANN_WINS)
    cyds, dees = table.cyd.chair.draft(), table.seats["Dee"].chair.draft()
    table.offline |= {"Ann", "Bob", "Cyd", "Dee", "Eli"}
    table.send(cyds, to=["Ann", "Cyd"]).send(dees, to=["Eli"])
    for name in ("Ann", "Bob", "Eli", "Cyd"):
        table.sign_regroup(name, [0, 1, 2, 4])
    table.release()
    table.reconnect("Ann", "Bob", "Cyd", "Eli")
    assert assert_ends_fairly(table, ("Ann", "Cyd", "Eli")).deals == 1


@only_version_1
def test_a_signer_never_continues_the_old_table():
    table = Rigged()
    table.sign_regroup("Ann", [0, 1])
    table.sign_regroup("Ann", [0, 2])
    table.send(table.sign(lang.Toss(2)))
    assert [type(line.messages()[0]) for line in table.logs["Ann"] if line.seat == 0][-1:] == [lang.Regroup]
    assert len(table.seats["Bob"].referee.regrouping.regroups) == 1 and not table.outcome


def test_a_seat_that_has_lost_its_history_does_not_convict_itself():
    table = Rigged()
    forgotten = table.sign(lang.Toss(2), name="Ann", at=table.state.position._replace(step=99))
    table.send(forgotten, to=["Ann", "Bob"]).regroup("Ann", "Bob")
    assert not table.outcome and not table.seats["Bob"].referee.outcome


def test_a_minority_cannot_start_a_successor():
    table = Rigged(players=4)
    before = table.state.table
    table.regroup("Bob", "Cyd")
    assert table.state.table == before and not table.heard(events.Regrouped)


def test_a_cheat_who_freezes_the_table_is_left_behind():
    table = shuffled(deals=0)
    table.cheat(regroup_of(table, (0, 2), at=lang.Position(999, 1, 0)))
    assert [str(player) for player in assert_ends_fairly(without_cyd(table)).regroupings[0].absent] == ["Cyd"]


@only_version_1
def test_whoever_vanishes_from_a_hand_of_poker_forfeits_its_stake():
    table = Rigged(find_game("holdem", version=1), deals=2)
    while table.asked != ["Cyd"]:
        table.play(table.asked[0], "call")
    table.play("Cyd", Move("raise", 100))
    table.hold(Unlocking)
    for _ in range(2):
        table.play(table.asked[0], "call")
    without_cyd(table)
    assert list(table.audit().standings.values()) == [50, 50, -100]
