"""What the page keeps of a finished table, tried without a browser."""

import json
from dataclasses import replace

import pytest

import mentalcards as mc
from mentalcards.embedded import Seal
from mentalcards.testing import MemoryTable
from peers.page.inside import nights
from peers.page.inside.ending import Ending, Highlights

KEY = bytes(32)


def test_no_card_that_was_hidden_is_kept():
    table = MemoryTable("holdem", ["Ann", "Bob"])
    view = table.view("Ann")
    assert len(view.names) == 2
    shown = json.dumps(
        [
            *Highlights().shown(
                mc.load_game("holdem"), mc.Terms.of(mc.load_game("holdem")), mc.Tally(), view, mc.Outcome("left", "")
            )
        ]
    )
    assert '"hand"' in shown and not [name for name in view.names.values() if f'"{name}"' in shown]


def test_a_newer_pages_ending_is_refused_by_name():
    with pytest.raises(mc.StorageError, match="newer page"):
        Ending.opened(KEY, "table", Seal(KEY, "table").close("ending", '{"version": 3}'))


def test_the_ledger_notices_two_keys_of_one_name_and_can_make_them_one_person():
    table = MemoryTable("holdem", ["Ann", "Bob"], deals=1)
    table.play(table.view().waiting_for[0].name, "fold")
    (first,) = nights.audited([table.transcript().decode()])
    (pool,) = first.pools
    loser, winner = sorted(pool, key=pool.get)
    # The loser comes back with a new key, and wins it back.
    second = replace(
        first,
        names={"AAAA-0000": first.names[loser], winner: first.names[winner]},
        bought={},
        pools=[{"AAAA-0000": pool[winner], winner: pool[loser]}],
    )
    tables = {name: nights.sealed([night], KEY, name) for name, night in (("first", first), ("second", second))}
    apart = nights.ledger(KEY, tables, [], False)
    (namesakes,) = apart["namesakes"]
    assert apart["payments"] and set(namesakes["fingerprints"]) == {loser, "AAAA-0000"}
    joined = nights.ledger(KEY, tables, [namesakes["fingerprints"]], False)
    assert not joined["payments"] and [each["net"] for each in joined["players"]] == ["0", "0"]
