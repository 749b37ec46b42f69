"""Whom a seat leaves out follows from signed lines alone. Each seat here misses another when the test says."""

from dataclasses import replace

import pytest
from absentees import pot, wake
from cheats_with_absence import regroup_of
from rigged import Rigged, waiting_for_cyd

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Confirming

HONEST = ("Ann", "Bob", "Dee")


def stalled(players=3, kind=Ballots):
    """Cyd owes a line, and signs nothing by itself."""
    return waiting_for_cyd(Rigged(players=players, deals=0), kind, lang.Toss(2)).hold()


def missing(table, absentee, name):
    seat = table.seats[name]
    return seat.chair.charge(seat.charge_against(table.seats[absentee].me))


def due(table, name="Ann"):
    return table.seats[name].referee.due


def absent(table):
    return {player.name for event in table.heard(mc.Regrouped) for player in event.absent}


def test_it_takes_a_majority():
    table = stalled(5).miss("Cyd", "Ann", "Bob")
    assert not due(table) and not absent(table)
    assert absent(table.miss("Cyd", "Dee")) == {"Cyd"}


def test_a_seat_neither_counts_twice_nor_against_itself_nor_under_anothers_key():
    table = stalled()
    ann, first = table.seats["Ann"], missing(table, "Cyd", "Bob")
    assert ann.receive(first) is Reception.ACCEPTED
    assert ann.receive(missing(table, "Cyd", "Bob")) is Reception.DUPLICATE
    assert ann.receive(missing(table, "Cyd", "Cyd")) is Reception.IGNORED
    assert ann.receive(missing(table, "Bob", "Ann").signed(table.cyd.vault.key)) is Reception.FORGED
    assert not due(table)


def test_no_later_aside_displaces_a_missing():
    table = stalled()
    early, later = missing(table, "Cyd", "Bob"), table.seats["Bob"].chair.aside(lang.Say("still there?"))
    assert absent(table.send(later, early).miss("Cyd", "Ann")) == {"Cyd"}


def test_a_cheat_cannot_make_up_charges_without_end():
    table = stalled()
    charge = table.cyd.charge_against(0)
    for other in (charge._replace(owed=1), charge._replace(seat=9)):
        assert table.seats["Bob"].receive(table.cyd.chair.charge(other)) is Reception.IGNORED


def test_a_missing_has_no_place_in_a_transcript():
    table = Rigged()
    assert mc.audit_transcript(table.transcript() + f"{missing(table, 'Cyd', 'Bob')}\n".encode()).verdict == "damaged"


def test_a_regroup_with_no_certificate_silences_only_its_signer():
    table = Rigged(deals=0)
    table.send(regroup_of(table, (1, 2)))
    table.propose("Ann", lang.Toss(2))
    assert table.seats["Ann"].referee.phase.awaited == (2,) and not table.outcome
    assert table.audit().verdict == "incomplete" and b"Regroup" not in table.transcript()


def test_a_certificate_that_is_held_back_until_play_has_moved_on_does_nothing():
    table = stalled().miss("Ann", "Bob")
    late = missing(table, "Ann", "Cyd")
    table.send(table.vote(lang.Agree)).send(late)
    assert table.seats["Ann"].referee.attempts.certificates.held and not due(table)
    table.release()
    assert table.heard(mc.Tossed) and not table.heard(mc.Regrouped)


def test_whoever_signed_first_is_not_left_frozen_when_play_moves_on_for_the_others():
    table = stalled().miss("Cyd", "Ann")
    bobs, vote = missing(table, "Cyd", "Bob"), table.vote(lang.Agree)
    table.offline.add("Bob")
    table.send(bobs, to=["Bob"]).send(vote, to=["Ann", "Cyd"])
    assert table.seats["Bob"].referee.regrouping.regroups and not due(table)
    wake(wake(table, "Bob"))
    assert table.state.attempt == 3 and not absent(table) and not table.outcome


def test_a_late_line_that_completes_nothing_ends_no_certificate():
    table = waiting_for_cyd(Rigged(players=5, deals=0).hold(name="Eli"), Ballots, lang.Toss(2)).hold()
    vote = table.vote(lang.Agree)
    table.miss("Cyd", *HONEST).send(vote)
    assert due(table).by == {0, 1, 3, 4}


def test_a_late_confirming_ends_no_certificate_and_the_number_rises():
    table = Rigged(players=5, deals=0).hold(Confirming).hold(name="Eli")
    table.miss("Eli", *HONEST)
    line = table.cyd.chair.draft()
    table.hold().hold(name="Dee").miss("Cyd", *HONEST)
    first = due(table)
    table.send(line)
    assert 2 not in due(table).by and due(table).number == first.number + 1


def test_a_move_that_comes_late_is_not_folded_on_a_certificate_about_the_time_before_it():
    table = pot("bet", "bet").hold().hold(name="Bob")
    table.cyd.chair.play(mc.Move("bet"))
    move = table.cyd.chair.draft()
    table.miss("Cyd", "Ann", "Bob").send(move)
    wake(wake(table, "Bob"))
    assert table.heard(mc.Regrouped) and not absent(table) and table.state.series.deals_finished == 1


def test_nobody_can_outbid():
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    by, first = tuple(sorted(due(table).by)), due(table).number
    table.send(*(regroup_of(table, by, name="Eli", attempt=first + more) for more in (1, 2, 1000)))
    assert (due(table).number, due(table).awaited) == (first, (4,))
    assert absent(table.miss("Eli", *HONEST)) == {"Cyd", "Eli"}


@pytest.mark.parametrize("fault", ["history", "holds", "place"])
def test_a_regroup_has_not_come_unless_its_history_is_held(fault):
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    line = table.seats["Eli"].chair.draft()
    (regroup,) = line.messages()
    regroup = replace(regroup, **{"holds": {"holds": (2, 4)}, "place": {"at": lang.Position(99, 1, 0)}}.get(fault, {}))
    table.send(table.sign(regroup, name="Eli", at=line.at, after=bytes(32) if fault == "history" else line.after))
    assert due(table).awaited == (4,)
    assert absent(table.miss("Eli", *HONEST)) == {"Cyd", "Eli"}


def test_an_attempt_that_cites_what_never_was_takes_no_line_back():
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    bogus = regroup_of(table, (0, 1, 3, 4), holds=(4, 9), name="Eli")
    table.send(table.vote(lang.Agree), bogus)
    assert due(table).number == 3 and not table.outcome


def test_the_oldest_certificate_is_set_aside_when_no_majority_would_remain():
    table = stalled().hold(name="Bob").miss("Cyd", "Ann", "Bob")
    wake(table).miss("Bob", "Ann", "Cyd")
    assert absent(table) == {"Bob"}


def stillborn():
    """Eli holds back its Regroup until Ann has missed it and signed the next attempt. Then the first one forms."""
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    late, charges = table.seats["Eli"].chair.draft(), [missing(table, "Eli", name) for name in HONEST]
    table.offline.add("Ann")
    table.send(*charges, to=["Ann"]).send(late, to=["Bob", "Dee"])
    assert table.seats["Bob"].state.attempt == 1 and not due(table, "Bob")
    return wake(table, "Ann")


def test_a_stillborn_table_is_left_at_once_and_the_certificates_stand():
    table = stillborn()
    assert absent(table) == {"Cyd", "Eli"} and not table.state.seating.unconfirmed and not table.outcome


def test_a_cheat_cannot_make_each_successor_stillborn():
    table = stalled(5).hold(Confirming, "Eli").miss("Cyd", *HONEST)
    eli, first_table = table.seats["Eli"], table.state.origin

    def bar(number):
        regroup = lang.Regroup((0, 1, 3, 4), lang.Position(999, 1, 0), (), made_by=0)
        table.send(table.sign(regroup, name="Eli", table=first_table, at=lang.Position(number, 3, 0)))

    bar(2)
    table.send(eli.chair.draft())
    second = table.state.attempt
    bar(second + 1)
    assert second > 2 and not due(table) and table.seats["Ann"].referee.phase.awaited == (4,)


def test_whoever_has_signed_the_least_goes_first():
    """Or Eli could keep attempt 1 back until the others had signed 3, then 3 until they had signed the next."""
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    table.send(table.vote(lang.Agree))
    wake(table)
    assert (due(table).number, due(table).awaited) == (3, (4,))
    assert [each.number for each in table.seats["Ann"].referee.regrouping.regroups if each.line.seat == 0] == [1]


def test_a_seat_that_was_left_out_has_not_used_up_a_number_of_the_successors():
    table = stalled(5).miss("Cyd", *HONEST).hold(name="Eli").hold(name="Dee").miss("Eli", *HONEST)
    assert due(table).number > 1 + 3 * 3


def test_a_seat_that_is_losing_its_vote_signs_last():
    table = Rigged(players=5, deals=0).hold(Confirming)
    table.sit_out("Eli")
    table.propose("Ann", lang.EndDeal())
    for name in table.names:
        table.hold(name=name)
    assert due(table.miss("Cyd", *HONEST)).awaited == (0, 1, 3)


def test_a_flood_of_regroups_does_not_hide_the_one_that_stopped_the_others():
    table = stalled(5).hold(name="Eli")
    table.send(*(regroup_of(table, (4,), name="Eli", attempt=1000 + each) for each in range(64)))
    assert table.seats["Ann"].receive(regroup_of(table, (0, 1, 3, 4), name="Eli")) is Reception.ACCEPTED


def test_the_number_still_rises_when_a_table_turns_out_to_be_stillborn_after_its_own_roll_call():
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    kept_back = regroup_of(table, (0, 1, 3, 4), name="Eli", attempt=2)
    table.send(table.seats["Eli"].chair.draft()).hold(name="Dee").miss("Eli", *HONEST)
    signed = due(table).number
    table.send(kept_back)
    assert table.state.attempt == 1 and due(table).number > signed


def test_the_number_at_a_stillborn_table_rises_with_each_certificate_that_it_inherits():
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    late = [missing(table, "Eli", name) for name in HONEST]
    table.send(regroup_of(table, (0, 1, 3, 4), name="Eli", attempt=2), regroup_of(table, (0, 1, 3, 4), name="Eli"))
    before = due(table)
    after = due(table.hold(name="Dee").send(*late))
    assert table.state.attempt == 1 and after.by < before.by and after.number > before.number


def test_a_seat_that_has_found_an_attempt_false_reckons_as_one_that_never_tried_it():
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    line = table.seats["Eli"].chair.draft()
    false = table.sign(*line.messages(), name="Eli", at=line.at, after=bytes(32))
    table.offline.add("Ann")
    table.send(false, to=["Ann"])
    table.hold(name="Dee").send(*(missing(table, "Eli", name) for name in HONEST))
    table.sign_regroup("Dee", (0, 1, 3))
    stray = regroup_of(table, (3,), name="Dee", attempt=50)
    table.send(*(line for line in table.logs["Ann"] if line.seat == 0)).send(stray).reconnect("Ann")
    assert table.state.attempt == 2 and due(table) and due(table) == due(table, "Bob")


def test_a_flood_hides_no_regroup_that_counts_however_many_attempts_were_stillborn():
    table = stalled(5).hold(name="Eli").miss("Cyd", *HONEST)
    by, nowhere = (0, 1, 3, 4), lang.Position(999, 1, 0)
    flood = [regroup_of(table, (4,), name="Eli", attempt=number) for number in (*range(1000, 1064), 300)]
    lines = [regroup_of(table, by, name=name, attempt=number) for name in HONEST for number in range(2, 7)]
    lines += [
        regroup_of(table, by, nowhere if number < 6 else None, name="Eli", attempt=number) for number in range(1, 7)
    ]
    table.send(*lines).send(*flood)
    assert table.state.attempt == 6 and due(table)
