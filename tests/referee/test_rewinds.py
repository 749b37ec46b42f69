"""What a referee must keep, and what it must forget, when it goes back in its own history."""

from dataclasses import replace

from absentees import ends_fairly, pot
from cheats_with_absence import regroup_of
from rigged import Rigged, waiting_for_cyd

from mentalcards import language as lang
from mentalcards.referee.lines import places
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.regrouping.version2 import NumberedAttempts
from mentalcards.seat import application


def junk(table, numbers, name="Cyd"):
    """Regroups for no table at all."""
    seat = table.seats[name]
    regroup = lang.Regroup((seat.me,), seat.state.position, (), made_by=0)
    return [table.sign(regroup, name=name, table=bytes(32), at=lang.Position(number, 3, 0)) for number in numbers]


def test_lines_that_were_played_are_never_trimmed_so_none_is_signed_again(monkeypatch):
    """Three who have folded cite a line that comes late, and a history that then turns out not to be ours."""
    monkeypatch.setattr(places, "_WAITING_LINES_PER_SEAT", 2)
    monkeypatch.setattr(NumberedAttempts, "_could_reach", lambda *_: True)  # As for a table that has been left.
    table = pot("fold", "fold", "fold", players=5).hold(name="Dee")
    at, folders, eli = table.state.position, ("Ann", "Bob", "Cyd"), table.seats["Eli"]
    table.offline |= set(folders)
    table.release("Dee")
    table.play("Dee", "bet")
    table.play("Eli", "bet")
    table.offline.add("Eli")
    own = [line for line in table.logs["Eli"] if line.seat == 4 and line.position >= at]
    table.send(*(regroup_of(table, (0, 1, 2), at=at, holds=(0,), name=name) for name in folders), to=["Eli"])
    assert eli.state.position == at and len(own) > 2
    eli.referee._places.trim(4)
    assert all(map(eli.referee.is_taken, own))


def seat_is_taken_back(*last_words):
    """Cyd's vote seats its ally Mal at Ann's table alone, and too late. Dee then gets the same seat number."""
    table = Rigged(seats=4, deals=0)
    join = application(table._add_seat("Mal").vault, table._identity(), table.state.table, "Mal")
    waiting_for_cyd(table, Ballots, replace(join, me=3)).hold(name="Mal").offline |= {"Bob", "Cyd", "Mal"}
    table.sign_regroup("Ann", [0, 1])
    table.sign_regroup("Bob", [0, 1])
    table.send(table.vote(lang.Agree), to=["Ann", "Mal"])
    table.send(*(line for words in last_words for line in words(table)), to=["Ann"])
    table.send(table.logs["Bob"][-1], to=["Ann"]).reconnect("Bob")
    assert table.state.attempt == 1 and 3 not in table.state.seating.members
    table.join("Dee")
    return table


def test_a_joiner_is_not_blamed_for_what_the_last_holder_of_its_seat_number_signed():
    table = seat_is_taken_back(lambda table: junk(table, [2], name="Mal"))
    table.offline.add("Bob")
    table.regroup("Ann", "Dee")
    assert table.state.seating.voters == (0, 3)
    ends_fairly(table, "Dee")


def test_a_joiner_is_not_silenced_by_the_clock_of_the_last_holder_of_its_seat_number():
    def far_ahead(table):
        table.seats["Mal"].signer.time = 10**15
        return [table.seats["Mal"].chair.aside(lang.Away())]

    table = seat_is_taken_back(far_ahead)
    assert table.seats["Ann"].receive(table.seats["Dee"].chair.aside(lang.Say("hello"))) is Reception.ACCEPTED


def test_chat_that_a_rewind_holds_back_is_not_written_after_its_senders_next():
    table = waiting_for_cyd(Rigged(players=5, deals=0), Ballots, lang.Toss(2))
    table.offline |= {"Cyd", "Eli"}
    table.send(table.sign(lang.Say("first"), name="Eli", at=lang.Position(999, 0, 0)), to=["Ann"])
    for name in ("Ann", "Bob", "Dee"):
        table.sign_regroup(name, [0, 1, 3, 4])
    table.run()
    regroup = lang.Regroup((0, 1, 3, 4), table.state.position, (0, 1, 3, 4), made_by=0)
    false = table.sign(regroup, name="Eli", at=lang.Position(1, 3, 0), after=bytes(32))
    table.send(
        table.vote(lang.Agree), false, table.sign(lang.Say("second"), name="Eli", at=lang.Position(9, 0, 0)), to=["Ann"]
    )
    table.regroup("Ann", "Bob", "Dee")
    assert table.state.attempt == 2 and table.audit().verdict == "incomplete"


def test_a_flood_of_regroups_does_not_keep_a_sleeper_from_following():
    table = Rigged(players=4, deals=0)
    table.offline.add("Ann")
    table.send(regroup_of(table, (2,), attempt=0xFFFF), *junk(table, range(3, 66)), to=["Ann"])
    table.regroup("Bob", "Cyd", "Dee")
    table.send(*(line for line in table.logs["Bob"] if line.at.round == 3), to=["Ann"])
    assert table.state.attempt == 1
