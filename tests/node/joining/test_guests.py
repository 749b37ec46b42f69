"""Whom a peer seats without asking its player, among keys that have sat at the table before."""

from dataclasses import replace

import pytest
from absentees import without
from rigged import Rigged

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.crypto.signatures import SigningKey
from mentalcards.node.joining.guests import Guests
from mentalcards.node.owner import Owner
from mentalcards.seat import Vault, application


def key_of(name):
    return SigningKey(name.encode().ljust(32))


class Club(Rigged):
    """Each name has one key. `guests` is Ann's."""

    def __init__(self, *names, admit=None):
        self._names, self._admit = iter(names), admit
        super().__init__(players=names, seats=5, deals=0)

    def join(self, name):
        self._names = iter([name])
        self.holds.pop(name, None)
        self.offline.discard(name)
        self._seat_all([name])

    def leave(self, name):
        self.seats[name].say_aside(lang.Quit())
        self.propose("Bob", lang.EndDeal())

    def verdict(self, name, behind=0):
        join = application(Vault(), key_of(name), self.state.table, name)
        return self.guests.verdict(
            self.seats["Bob"].view().me, replace(join, me=len(self.state.seating.members) + behind)
        )

    def _identity(self):
        return key_of(next(self._names))

    def _collect(self, name):
        told = len(self.events[name])
        super()._collect(name)
        if name == "Ann":
            self.guests = self.guests if told else Guests(self.seats[name], Owner(key_of(name), int, admit=self._admit))
            for event in self.events[name][told:]:
                if isinstance(event, mc.Seated | mc.CameBack | mc.Regrouped):
                    self.guests.note(event)


def after_a_spare_key_has_left(admit):
    club = Club("Bob", "Cyd", "Spare", admit=admit)
    club.leave("Spare")
    club.join("Ann")
    club.leave("Cyd")
    return club


@pytest.mark.parametrize(("admit", "verdict"), [(None, None), ([], False)])
def test_a_key_that_left_before_we_came_is_a_stranger_and_one_that_sat_with_us_is_not(admit, verdict):
    club = after_a_spare_key_has_left(admit)
    assert (club.verdict("Spare"), club.verdict("Cyd")) == (verdict, True)


@pytest.mark.parametrize(("name", "objects"), [("Spare", True), ("Cyd", False)])
def test_a_guest_list_objects_to_such_a_key_if_it_is_seated_without_our_vote(name, objects):
    club = after_a_spare_key_has_left(admit=[])
    club.join(name)
    assert club.guests.objects_to(club.seats[name].view().me) == objects


def test_a_staller_cannot_make_every_deal_void_by_joining_again():
    club = without(Club("Ann", "Bob", "Cyd"), "Cyd")
    assert club.verdict("Cyd")
    club.join("Cyd")
    assert without(club, "Cyd").verdict("Cyd") is False
    club.propose("Ann", lang.EndDeal())
    assert club.verdict("Cyd")


def test_a_key_that_was_voted_away_is_asked_about():
    club = Club("Ann", "Bob", "Cyd").hold()
    for name in ("Ann", "Bob"):
        club.sign_regroup(name, (0, 1), against=2)
    club.run()
    assert club.state.seating.seated == (0, 1) and club.verdict("Cyd") is None


def test_latecomers_are_not_seated_several_in_one_step():
    club = Club("Ann", "Bob", "Cyd", admit=["anyone"])
    assert club.verdict("Dee") and club.verdict("Eli", behind=1) is False
