"""What a debtor and his friends might try, and what the ledger says all the same."""

import json

import pytest
from absentees import wake, without
from cheats_with_absence import regroup_of
from folders import DATA
from ledgers import figures, kinds, paying
from poker_tables import check_down, fold_round, play
from rigged import Rigged

from mentalcards import language as lang
from mentalcards import tally_audits
from mentalcards.crypto.signatures import SigningKey
from mentalcards.games import find_game
from mentalcards.referee.phases.unlocking import Unlocking
from mentalcards.testing import MemoryTable

STORED = DATA / "ledger"
FOLDERS = ("Cyd", "Dee", "Eli")


def losers(result):
    return {name: net for name, net in figures(result).items() if net < 0}


@pytest.mark.parametrize("case", json.loads((STORED / "expected.json").read_text()), ids=lambda case: case["files"][-1])
def test_stored_nights_in_which_a_player_was_robbed(ledger, case):
    result = ledger(*(STORED / f"{name}.transcript" for name in case["files"]), status=len(case["files"]) - 1)
    nets = figures(result)
    assert case.get("net", nets) == nets and sum(nets.values()) == 0
    assert all(nets[name] >= least for name, least in case.get("at_least", {}).items())
    assert result["flags"]


def test_a_repriced_tournament_is_paid_at_the_price_that_all_entered_under(ledger):
    result = ledger(STORED / "repriced-tournament.transcript")
    assert set(figures(result, "buy_ins").values()) == {20} and "repriced" in kinds(result) and not result["open"]


def old_tournament(**options):
    """Version 2 of the rules let whoever was dealt in change the options."""
    options = {"tournament": "yes", "entry": "20", "stacks": "1000,1000,30", **options}
    return Rigged(find_game("holdem", version=2), 3, deals=0, options=options)


def change(table, then, **options):
    """Between this hand, which `then` ends, and the next."""
    table.hold_while("Ann", lambda: not table.state.deal.underway)
    then()
    table.propose("Ann", lang.ModifyGame(None, tuple((f"option.{key}", value) for key, value in options.items())))
    table.hold_while("Ann", lambda: False)
    table.run()


def to_the_end(table):
    while not table.finished:
        assert table.asked
        check_down(table)
    return table.transcript()


def test_the_last_two_cannot_take_away_a_prize(ledger):
    table = old_tournament(payouts="50/30/20", stacks="1000,1000,5")
    change(table, lambda: check_down(table), payouts="100", levels="1000/2000")
    assert table.state.seating.out == {2: "eliminated"}
    assert figures(ledger(to_the_end(table)))["Cyd"] == 12 - 20


def test_the_entry_of_a_sleeper_who_was_blinded_away_at_other_levels_is_open(ledger):
    table = old_tournament()
    table.sit_out("Cyd")
    change(table, lambda: fold_round(table), levels="1000/2000")
    result = ledger(to_the_end(table))
    assert (figures(result)["Cyd"], kinds(result, "open")) == (0, ["entry"])
    assert sorted(figures(result).values()) == [-20, 0, 20]


def test_the_entry_of_a_sleeper_is_owed_if_nothing_was_changed(ledger):
    table = old_tournament(levels="5/10,1000/2000", level_hands=1)
    table.sit_out("Cyd")
    fold_round(table)
    result = ledger(to_the_end(table))
    assert (figures(result)["Cyd"], result["open"]) == (-20, [])


def test_whoever_was_entered_without_ever_signing_a_hand_owes_nothing(ledger):
    options = {"tournament": "yes", "entry": "20", "levels": "5/10,1000/2000", "level_hands": 2}
    table = Rigged("holdem", 2, deals=0, seats=3, options=options)
    table.hold_while("Ann", lambda: not table.state.deal.underway)
    fold_round(table)
    table.hold(name="Cyd").join("Cyd")
    table.hold_while("Ann", lambda: False)
    table.run()
    table.offline.add("Cyd")
    table.regroup("Ann", "Bob")
    result = ledger(to_the_end(table))
    assert result["open"][0]["text"] == "Cyd was entered, but never dealt in"
    assert (figures(result)["Cyd"], kinds(result, "open")) == (0, ["entry"])


def test_a_latecomer_pays_no_more_than_it_was_told(ledger):
    table = Rigged(find_game("holdem", version=2), 3, deals=0, seats=4, options={"tournament": "yes", "stack": 1000})
    table.sit_out("Cyd")
    change(table, lambda: fold_round(table), stack="100")
    change(table, lambda: (fold_round(table), table.join("Dee")), stack="100")
    fold_round(table)
    assert figures(ledger(table.transcript()), "buy_ins") == {"Ann": 1000, "Bob": 1000, "Cyd": 1000, "Dee": 100}


def test_a_tournament_that_is_ended_without_one_who_has_chips_is_open(ledger):
    table = Rigged("holdem", 3, deals=0, options={"tournament": "yes"})
    table.sit_out("Cyd")
    fold_round(table)
    table.propose("Ann", lang.EndGame())
    result = ledger(table.transcript())
    assert table.finished and (result["payments"], kinds(result, "open")) == ([], ["tournament"])


def test_a_copy_that_is_cut_in_a_hand_makes_no_claim_beside_the_whole():
    table = Rigged("holdem", 3)
    play(table, 300)
    cut = table.audit()
    play(table, "fold", "fold")
    assert cut.tally.cut_short and not tally_audits([cut, table.audit()]).cut_short


def undone_showdown():
    """Three fold. Ann and Bob go to a showdown, and the three then go back to their folds. Returns both branches."""
    table = Rigged("holdem", 5)
    play(table, "fold", "fold", "fold")
    regroups = [regroup_of(table, (2, 3, 4), name=name) for name in FOLDERS]
    table.offline |= set(FOLDERS)
    play(table, 1000, "call")
    shown, scores = table.transcript("Ann"), table.state.deal.script.result.scores
    table.offline = {"Ann", "Bob"}
    table.send(*regroups, to=FOLDERS)
    return shown, table.transcript("Cyd"), {player.name: score for player, score in scores.items()}


def test_a_showdown_counts_though_those_who_folded_went_back(ledger, tmp_path):
    shown, undone, scores = undone_showdown()
    assert figures(ledger(undone)) != scores
    result = ledger(undone, shown)
    assert (figures(result), result["open"], kinds(result)) == (scores, [], ["disputed"])
    (tmp_path / "night0.transcript.1").write_bytes(shown)
    assert figures(ledger(undone)) == scores


def test_a_signed_loss_counts_once_and_one_by_absence_not_if_a_file_shows_its_player_finishing(ledger):
    real, faked = (Rigged("holdem", 5, options={"ante": 1}) for _ in range(2))
    play(real, 90, "fold", "fold", "fold", "fold")
    play(faked, 90, "fold", "fold")
    faked.offline |= {"Cyd", "Eli"}
    faked.regroup("Ann", "Bob", "Dee")
    play(faked, "fold")
    assert losers(ledger(faked.transcript())) == {"Ann": -6, "Cyd": -91, "Dee": -1, "Eli": -1}
    nets = figures(ledger(faked.transcript(), real.transcript(), status=1))
    assert (nets["Cyd"], nets["Eli"]) == (19, -1)


def test_a_longer_branch_with_more_players_left_out_does_not_take_an_honest_losers_chips(ledger):
    real, faked = (Rigged("holdem", 5, deals=0, options={"ante": 1}) for _ in range(2))
    play(real, 90, "fold", "fold", "fold", "fold")
    play(faked, 90, "fold", "fold")
    lose(faked, "Cyd", "Dee")
    while len(faked.transcript()) < 1.3 * len(real.transcript()):
        fold_round(faked)
    assert figures(ledger(faked.transcript(), real.transcript(), status=1))["Cyd"] == 19


def test_who_signs_a_second_loss_to_a_friend_still_pays_the_first(ledger):
    real, faked = Rigged("holdem", 5), Rigged("holdem", 5)
    for table in (real, faked):
        play(table, 300, "fold", "fold", "call", "call")
    real.offline |= {"Cyd", "Dee"}
    real.regroup("Ann", "Bob", "Eli")
    while real.asked == ["Ann"] or "Bob" not in real.asked:
        play(real, "check")
    play(real, "fold")
    faked.offline.add("Ann")
    faked.regroup("Bob", "Cyd", "Dee", "Eli")
    faked.play("Bob", "fold")
    result = ledger(real.transcript("Bob"), faked.transcript("Bob"), status=1)
    assert (figures(result)["Ann"], figures(result)["Bob"]) == (300, -600)


def test_an_all_in_that_an_ally_stops_by_signing_twice_is_a_claim(ledger):
    table = Rigged("holdem", 3)
    play(table, "fold", 1000)
    table.hold(Unlocking, "Bob").play("Bob", "call")
    fold = next(line for line in table.logs["Cyd"] if line.text.startswith("Play") and line.seat == 2)
    table.send(table.sign(lang.Toss(2), at=fold.at, after=fold.after))
    result = ledger(table.transcript(), status=1)
    (item,) = result["open"]
    assert set(figures(result).values()) == {0} and sorted(item["stakes"].values()) == [0, 1000, 1000]
    assert item["text"].startswith("Hand 1 was cut short because of Cyd. In the pot: Ann 1000, Bob 1000")


def test_an_offence_put_into_a_whole_night_hides_none_of_it(ledger):
    table = Rigged("holdem", 3)
    start = len(table.transcripts["Ann"])
    false = table.sign(lang.Verify(lang.VerifyType.MESSAGES, bytes(32)), at=lang.Position(1, 0, 0))
    play(table, 300, "call", "fold", "fold")
    lines = table.transcript().splitlines(keepends=True)
    spoilt = b"".join([*lines[:start], f"{false}\n".encode(), *lines[start:]])
    result = ledger(spoilt, table.transcript(), status=1)
    assert (figures(result), result["open"]) == ({"Cyd": 310, "Ann": -300, "Bob": -10}, [])


class Evening(MemoryTable):
    """Each name has one key, whatever the table."""

    def __init__(self, *names, **settings):
        self._keys = (SigningKey(name.encode().ljust(32)) for name in names)
        super().__init__("holdem", names, **settings)

    def _identity(self):
        return next(self._keys)


def test_a_night_with_a_spare_key_passes_no_debt_to_it(ledger):
    real, added = Evening("Ann", "Bob"), Evening("Bob", "Spare", seed=1)
    for table in (real, added):
        play(table, "fold")
    assert sorted(paying(ledger(real.transcript(), added.transcript()))) == [("Bob", "Ann", 5), ("Spare", "Bob", 5)]


def test_a_branch_from_before_the_first_hand_does_not_set_what_a_chip_is_worth(ledger):
    class Forked(Evening):
        def _seat_all(self, names):
            self.propose("Bob", lang.ModifyGame(None, (("option.chip_value", "0.0001"),)))
            super()._seat_all(names)

    real, forked = Evening("Bob", "Ann", deals=2), Forked("Bob", "Spare", deals=2)
    play(real, "fold")
    play(forked, "fold", "fold")
    assert figures(ledger(real.transcript(), forked.transcript(), status=1))["Ann"] == -5


TOURNAMENT = {"tournament": "yes", "entry": "20"}


def lose(table, *names):
    table.offline.update(names)
    table.vanish(*names)
    return table


def test_a_tournament_loser_does_not_pay_on_a_branch_that_leaves_it_out_of_the_last_hand(ledger):
    real, faked = (Rigged("holdem", 3, deals=0, options=TOURNAMENT | {"stack": 1000}) for _ in range(2))
    play(real, 1000, "call", "call")
    (winner,) = (player.name for player in real.results[0].winners)
    play(faked, 1000, "call")
    play(faked.hold(Unlocking, winner), "call")
    undone = to_the_end(lose(faked, winner))
    assert figures(ledger(undone))[winner] == -20
    assert figures(ledger(undone, real.transcript(), status=1))[winner] == 40


def test_who_came_back_and_lost_a_tournament_cannot_open_its_entry_by_having_an_old_absence_disputed(ledger):
    options = TOURNAMENT | {"stacks": "1000,1000,30", "levels": "5/10,10/20,1000/2000", "level_hands": 6}
    real, rival = (Rigged("holdem", 3, deals=0, options=options) for _ in range(2))
    play(rival, "fold")
    wake(without(real, "Cyd")).come_back("Cyd")
    result = ledger(to_the_end(real), rival.transcript(), status=1)
    assert "disputed" in kinds(result) and (figures(result)["Cyd"], result["open"]) == (-20, [])


class RiggedEvening(Evening, Rigged):
    def sit_down(self, name):
        self.hold_while("Bob", lambda: not self.state.deal.underway)
        fold_round(self)
        self._keys = iter([SigningKey(name.encode().ljust(32))])
        self.join(name)
        self.hold_while("Bob", lambda: False)
        self.run()

    @property
    def state(self):
        return self.seats["Bob"].state


@pytest.mark.parametrize("is_dealt_in", [False, True])
def test_a_tournament_that_two_entered_apart_passes_no_debt_between_them(ledger, is_dealt_in):
    options = TOURNAMENT | {"levels": "5/10,50/100,1000/2000", "level_hands": 4, "stacks": "1000,1000,30,1000"}
    table = RiggedEvening("Bob", "Pal", deals=0, seats=4, options=options)
    (table if is_dealt_in else table.hold(name="Ann")).sit_down("Ann")
    lose(table, "Ann").sit_down("Spare")
    dear = {"options": {"chip_value": 1000}}
    real, added = Evening("Ann", "Bob", seed=1, **dear), Evening("Bob", "Spare", seed=2, **dear)
    for night in (real, added):
        play(night, "fold")
    pairs = [
        {payer, payee} for payer, payee, _ in paying(ledger(to_the_end(table), real.transcript(), added.transcript()))
    ]
    assert {"Ann", "Bob"} in pairs and {"Ann", "Spare"} not in pairs
