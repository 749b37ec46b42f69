"""Spin finds no broken promise in the model's small cases, and finds one when a rule is removed."""

import re

import pytest
from model.cases import CASES, RollCall
from model.spin import HERE, SpinFailed, missing_tools, read_report, search

# With four seats, the search takes more time and memory than a test may.
ROLL_CALLS = [name for name, case in CASES.items() if isinstance(case, RollCall) and case.seats == 3]
needs_spin = pytest.mark.skipif(bool(missing_tools()), reason="needs spin and gcc")


@needs_spin
@pytest.mark.parametrize("name", ["small", "small-game", "roll-call"])
def test_every_promise_holds(name):
    result = search(CASES[name])
    assert result.broken is None, "\n".join(result.story)
    assert result.states > 10_000


@needs_spin
def test_two_majorities_split_a_table_without_the_joint_majority():
    result = search(CASES["no-joint-majority"])
    assert result.broken == "ONE_RESULT"
    assert "table 1 is formed at phase BACK, with voters AB" in result.story
    assert "table 2 is formed at phase GROW, with voters CDE" in result.story


@needs_spin
@pytest.mark.parametrize(
    ("name", "promise"),
    [
        ("no-cites-own-lines", "FINAL_STAYS"),
        ("no-journal", "NONE_BLAMED"),
        ("no-keys-wait", "KEYS_KEPT"),
        ("no-further-attempts", "GOES_ON"),
        ("no-ended-still-due", "NONE_MISSED"),
        ("no-outlasts-late-line", "NEVER_HELD"),
    ],
)
def test_each_other_promise_can_be_broken(name, promise):
    assert search(CASES[name], optimise=False).broken == promise


@needs_spin
@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.parametrize("name", ROLL_CALLS)
def test_each_case_of_the_roll_call(name):
    assert search(CASES[name]).broken == CASES[name].expected


def test_each_rule_has_a_case_without_it():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("*.pml"))
    rules = set(re.findall(r"RULE\(([A-Z_]+)\)", source))
    assert rules | {"NOTHING"} == {case.without for case in CASES.values()}


@pytest.mark.parametrize("warning", ["error: max search depth too small", "Warning: Search not completed"])
def test_a_search_that_was_cut_short_does_not_pass(warning):
    report = "State-vector 84 byte, depth reached 9999, errors: 0\n   1234 states, stored\n"
    assert read_report(report) == (None, 1234)
    with pytest.raises(SpinFailed, match="did not finish"):
        read_report(f"{warning}\n{report}")
