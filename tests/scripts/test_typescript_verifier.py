"""The verifier that was written from the specification alone agrees with the audit."""

import shutil

import pytest
from compare_verifiers import BUILT, PATH, Gatherer, disagreements, run
from folders import DATA

FROZEN = DATA / "transcripts"
SAMPLE = (
    "mc1/fair_*",
    "mc2/unknown_game_with_carried_steps",
    "mc2/fair_back_after_an_absence",
    "mc2/cheat_viewers_keys_change_places",
    "mc2/cheat_back_is_forged",
    "mc2/fair_vouched_join",
    "mc2/damaged_vote_in_a_carried_step",
    "mc2/incomplete_regroup_of_a_minority",
)

pytestmark = pytest.mark.skipif(not shutil.which("npm", path=PATH), reason="needs Node.js")


@pytest.mark.long
def test_it_agrees_with_the_audit_on_a_sample_and_its_exit_code_says_so(tmp_path):
    """One test, because two at once would install and compile into one folder."""
    gatherer = Gatherer(tmp_path, [path for name in SAMPLE for path in FROZEN.glob(f"{name}.transcript")])
    assert len(gatherer.paths) > len(SAMPLE)
    gatherer.add_seed(2)
    assert not list(disagreements(gatherer.paths))

    fair = (FROZEN / "mc2" / "fair_hidden_rule.transcript").read_text()
    encodings = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"]
    for encoding in encodings:
        (tmp_path / encoding).write_bytes(fair.replace("\n", " \r\n\r\n").encode(encoding))
    assert run("node", BUILT, *(tmp_path / encoding for encoding in encodings)).returncode == 0

    (tmp_path / "escape").write_text(fair + "\x1b[2J\n")
    result = run("node", BUILT, tmp_path / "escape", "\x1b[2J")
    assert result.returncode == run("node", BUILT).returncode == 2
    assert "damaged" in result.stdout
    assert "\x1b" not in result.stdout + result.stderr
