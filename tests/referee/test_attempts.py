"""Regrouping in version 2, by numbered attempts. Each seat here signs when the test says."""

import pytest
from absentees import carry_back, ends_fairly, wake, without
from cheats_with_absence import regroup_of
from rigged import DECK, Rigged, shuffled, waiting_for_cyd, with_deck

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.referee.lines.places import Reception
from mentalcards.referee.phases.ballots import Ballots
from mentalcards.referee.phases.digests import Closing, Confirming
from mentalcards.referee.phases.shuffling import Locking


class TestRegrouping:
    def test_it_survives_a_second_loss(self):
        table = Rigged(players=5, deals=0)
        table.offline |= {"Dee", "Eli"}
        for name in ("Ann", "Bob", "Cyd"):
            table.sign_regroup(name, [0, 1, 2, 3])
        table.run()
        assert not table.heard(mc.Regrouped)
        table.regroup("Ann", "Bob", "Cyd")
        assert table.state.attempt == 2 and len(ends_fairly(table, "Bob", "Cyd").absences[0].absent) == 2

    def test_a_successor_that_one_signer_entered_gives_way_to_a_later_attempt(self):
        table = Rigged(players=5, deals=0)
        table.offline |= {"Dee"}
        for name in ("Ann", "Bob", "Cyd", "Dee"):
            table.sign_regroup(name, [0, 1, 2, 3])
        table.run()
        table.offline.add("Ann")
        table.send(table.logs["Dee"][-1], to=["Ann"])
        assert table.state.attempt == 1 and table.phase.at != table.seats["Ann"].referee.phase.at
        table.regroup("Bob", "Cyd", "Eli")
        wake(table, "Ann")
        assert table.state.attempt == 2 and table.transcript("Ann") == table.transcript("Bob") and not table.outcome

    def test_a_seat_does_not_accept_a_successor_after_signing_a_later_attempt(self):
        table = Rigged(players=5, deals=0).hold(name="Dee")
        first = regroup_of(table, (0, 1, 2, 3), name="Dee")
        for name in ("Ann", "Bob", "Cyd"):
            table.sign_regroup(name, [0, 1, 2, 3])
        table.run()
        table.sign_regroup("Ann", [0, 1, 4])
        table.offline |= set(table.names)
        table.send(first, to=["Ann"])
        assert table.state.attempt == 1 and table.seats["Ann"].chair.draft() is None

    def test_a_seat_that_is_rewound_does_not_forget_the_successor_that_it_accepted(self):
        table = shuffled().hold().hold(name="Bob")
        table.offline |= {"Bob", "Cyd"}
        ann, never = table.seats["Ann"], table.state.position._replace(step=table.state.position.step + 1)
        table.sign_regroup("Ann", [0, 1])
        table.send(regroup_of(table, (0, 1), name="Bob"), to=["Ann"])
        assert isinstance(ann.referee.phase, Confirming) and 0 in ann.referee.phase.lines
        regroup = lang.Regroup((1, 2), never, (), made_by=0)
        later = [table.sign(regroup, name=name, at=lang.Position(2, 3, 0)) for name in ("Bob", "Cyd")]
        table.send(*later, to=["Ann"])
        assert table.state.attempt == 0 and ann.referee.attempts.would_skip(0, 3)

    def test_seats_that_have_left_cannot_take_an_attempts_number(self):
        table = Rigged(players=5, deals=0)
        for name in ("Dee", "Eli"):
            table.seats[name].say_aside(lang.Quit())
        table.propose("Ann", lang.EndDeal())
        table.send(*(regroup_of(table, (3, 4), name=name) for name in ("Dee", "Eli")), to=["Ann", "Bob"])
        table.offline |= {"Cyd", "Dee", "Eli"}
        table.regroup("Ann", "Bob")
        assert table.state.seating.voters == (0, 1)

    def test_a_huge_regroup_is_ignored(self):
        table = Rigged()
        huge = table.sign(lang.Regroup((2,) * 1000, table.state.position, (), made_by=0), at=lang.Position(1, 3, 0))
        assert table.seats["Ann"].receive(huge) is Reception.IGNORED

    def test_one_closing_line_that_a_regrouping_lets_stand_alone_does_not_set_the_time(self):
        table = waiting_for_cyd(shuffled(deals=0).hold(Closing, "Ann").hold(Closing, "Bob"), Closing, lang.EndDeal())
        table.cheat(table.sign(*table.phase.expected, lang.Elapsed(10**9))).regroup("Ann", "Bob")
        assert (table.state.series.deals_finished, table.state.series.seconds) == (1, 0)

    def test_the_old_voters_and_the_new_cannot_both_regroup(self):
        """Dee and Eli come back to Ann, Bob and Cyd, and only Cyd sees that committed."""
        table = without(Rigged(players=5, deals=0), "Dee", "Eli")
        wake(wake(table, "Dee"), "Eli")
        backs = lang.CommandSet(tuple(table.seats[name].chair.back() for name in ("Dee", "Eli")))
        waiting_for_cyd(table, Ballots, backs).offline |= {"Ann", "Bob"}
        table.release()
        attempt = table.state.attempt
        table.regroup("Cyd", "Dee", "Eli")
        assert table.cyd.state.attempt == attempt and isinstance(table.phase, Confirming)

    def test_those_who_sit_out_confirm_it_too(self):
        """Or they could miss the last closing line, and regroup as a majority of the old voters."""
        table = Rigged(players=5, deals=0).hold(Confirming)
        for name in ("Cyd", "Dee", "Eli"):
            table.sit_out(name)
        table.propose("Ann", lang.EndDeal())
        assert table.state.seating.voters == (0, 1) and table.seats["Ann"].referee.phase.awaited == (2,)

    def test_a_returner_who_ran_ahead_goes_back_to_the_history_that_stood(self):
        table = waiting_for_cyd(with_deck(deals=0), Ballots, lang.Shuffle((2, 1, 0), DECK))
        table.seats["Bob"].say_aside(lang.Say("one moment"))
        table.run()
        table.offline.add("Cyd")
        table.release()
        assert isinstance(table.phase, Locking) and table.phase.turn == 1
        wake(without(table, "Cyd"))
        carry_back(table)
        table.propose("Cyd", lang.Toss(2))
        table.propose("Ann", lang.EndGame())
        assert (
            sorted(table.transcripts["Cyd"]) == sorted(table.transcripts["Ann"])
            and table.audit("Cyd").verdict == "fair"
        )
        assert len(table.heard(mc.Chat, "Cyd")) == len(table.heard(mc.Regrouped, "Cyd")) == 1

    def test_a_majority_that_has_gone_cannot_take_the_table_back(self):
        table = Rigged(players=5, deals=0)
        old = [regroup_of(table, (2, 3, 4), name=name) for name in ("Cyd", "Dee", "Eli")]
        for name in ("Cyd", "Dee", "Eli"):
            table.seats[name].say_aside(lang.Quit())
        table.propose("Ann", lang.EndDeal((("00", "5"),)))
        table.send(*old, to=["Ann", "Bob"])
        assert (table.outcome, table.state.attempt, table.state.seating.standings[0]) == (None, 0, 5)

    def test_a_player_who_has_left_cannot_stop_the_table_but_an_audit_names_it(self):
        table = Rigged(deals=0)
        table.cyd.say_aside(lang.Quit())
        table.propose("Ann", lang.EndDeal())
        vote = next(line for line in reversed(table.logs["Ann"]) if line.seat == 2 and line.text.startswith("Agree"))
        second = table.sign(lang.Toss(2), at=vote.at, after=vote.after)
        assert table.seats["Ann"].receive(second) is Reception.IGNORED
        ends_fairly(table, "Bob")
        assert mc.audit_transcript(table.transcript() + f"{second}\n".encode()).culprit.name == "Cyd"

    @pytest.mark.parametrize("parting", [lang.Quit(), lang.Away()])
    def test_but_two_parting_lines_stop_it_since_they_have_split_the_history(self, parting):
        table = Rigged(deals=0).hold(Confirming)
        table.cyd.say_aside(parting)
        table.propose("Ann", lang.EndDeal())
        table.offline.add("Cyd")
        for name in ("Ann", "Bob"):
            table.seats[name].receive(table.altered())
        assert 2 not in table.state.seating.electorate and table.state.history != table.seats["Bob"].state.history
        table.run()
        for name in ("Ann", "Bob"):
            outcome = table.seats[name].referee.outcome
            assert (outcome.code, outcome.culprit.name) == ("two_lines_for_one_place", "Cyd")
            assert table.audit(name).culprit.name == "Cyd"

    def test_voters_who_have_all_left_stay_voters_when_nobody_else_is_in(self):
        table = Rigged(players=5, deals=0).hold(Closing, "Ann").hold(Confirming, "Bob")
        leavers = ("Cyd", "Dee", "Eli")
        for name in leavers:
            table.seats[name].say_aside(lang.Quit())
        table.propose("Bob", lang.EndDeal())
        regroups = [regroup_of(table, (2, 3, 4), holds=tuple(range(5)), name=name) for name in leavers]
        table.hold(name="Ann").send(table.seats["Ann"].chair.draft(), *regroups)
        table.send(table.sign(table.seats["Ann"].chair.back(quit=True)))
        table.send(*(table.vote(lang.Agree, name=name) for name in ("Dee", "Eli")))
        assert (table.state.seating.seated, table.state.seating.voters, table.audit().verdict) == (
            (1,),
            (2, 3, 4),
            "incomplete",
        )

    @pytest.mark.parametrize(("votes", "seated"), [(2, (0, 1)), (1, (0, 1, 2))])
    def test_it_takes_a_majority_to_vote_a_seat_away(self, votes, seated):
        table = Rigged(deals=0)
        for index, name in enumerate(("Ann", "Bob")):
            table.sign_regroup(name, [0, 1], against=2 if index < votes else None)
        table.run()
        assert table.state.seating.seated == seated and ends_fairly(table, "Bob").absences[0].absent[0].name == "Cyd"

    def test_a_seat_that_the_rules_protect_is_not_voted_away(self, monkeypatch):
        table = Rigged(deals=0)
        monkeypatch.setattr(table.game, "may_vote_away", lambda *_: False)
        for name in ("Ann", "Bob"):
            table.sign_regroup(name, [0, 1], against=2)
        table.run()
        assert table.state.seating.seated == (0, 1, 2) and not table.heard(mc.Regrouped)
