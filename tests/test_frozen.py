"""Transcripts written once and kept, so that no change to a hash, a rule or PokerKit goes unnoticed."""

import json
from pathlib import Path

import pytest

from mentalcards.audit import audit_transcript

FOLDER = Path(__file__).parent / "data" / "transcripts"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def test_every_file_has_an_expected_verdict():
    assert {path.stem for path in FOLDER.glob("*.transcript")} == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
def test_the_audit_gives_the_frozen_verdict(name):
    audit = audit_transcript((FOLDER / f"{name}.transcript").read_bytes())
    found = (audit.verdict, audit.culprit and audit.culprit.name, audit.line, audit.reason, audit.digest)
    assert found == tuple(EXPECTED[name][key] for key in ("verdict", "culprit", "line", "reason", "digest"))
