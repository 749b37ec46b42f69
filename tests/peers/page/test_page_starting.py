"""What makes the page quick to start, and what that must not change."""

import hashlib
import json

import pokerkit
import pytest
from benchmark_page import wait_until_start_is_kept
from playwright.sync_api import expect
from sites import MAY_BUILD, host_table, in_worker, join, open_tab

pytestmark = MAY_BUILD
DRAWS = """
import json, os, random, secrets, uuid
from mentalcards.crypto.entropy import SYSTEM
json.dumps([SYSTEM(16).hex(), secrets.token_hex(), os.urandom(16).hex(), str(uuid.uuid4()), random.random()])
"""
# Each new Python hashes strings with a key of its own.
WHICH_PYTHON = "str(hash('mentalcards'))"
SPOIL = """async (how) => {
    const wait = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await wait(indexedDB.open("mentalcards-start"));
    const store = database.transaction("starts", "readwrite").objectStore("starts");
    const start = await wait(store.get("start"));
    if (how === "older") start.name = start.name.replace(/peer-./, "peer-x");
    else start.files[how] = new Blob([new Uint8Array(1 << 25)]);
    await wait(store.put(start, "start"));
}"""


def test_later_visits_start_from_kept_memory_with_fresh_randomness_and_none_of_the_last_visit(device, copy):
    tab = open_tab(device, copy.url)
    first, draws = in_worker(tab, f"secret = 1; {WHICH_PYTHON}"), json.loads(in_worker(tab, DRAWS))
    wait_until_start_is_kept(tab)
    for _ in range(2):
        tab.reload()
        assert in_worker(tab, WHICH_PYTHON) == first
        assert in_worker(tab, "import gc; gc.isenabled() and 'secret' not in globals()")
        draws += json.loads(in_worker(tab, DRAWS))
    assert len(set(draws)) == len(draws) == 15


@pytest.mark.long
@pytest.mark.parametrize("how", ["older", "memory", "pyodide.asm.wasm"])
def test_a_kept_start_that_cannot_be_used_is_passed_over(device, copy, how):
    tab = open_tab(device, copy.url)
    first = in_worker(tab, WHICH_PYTHON)
    wait_until_start_is_kept(tab)
    tab.evaluate(SPOIL, how)
    tab.reload()
    assert in_worker(tab, WHICH_PYTHON) != first


@pytest.mark.long
def test_a_seat_at_poker_needs_no_compiling_and_is_taken_again_from_kept_memory(device, peers):
    tab = open_tab(device, host_table(peers, "--game", "holdem")[1])
    join(tab, "Bob")
    expect(tab.locator(".seat.mine .card")).to_have_count(2)
    in_python = lambda code: tab.workers[0].evaluate("(code) => python.runPython(code)", f"import sys; {code}")  # noqa: E731
    files = "(str(getattr(getattr(module, '__spec__', None), 'origin', '')) for module in [*sys.modules.values()])"
    assert in_python(f"' '.join(file for file in {files} if file.endswith('.py'))") == ""
    first = in_python(WHICH_PYTHON)
    wait_until_start_is_kept(tab)
    tab.reload()
    expect(tab.locator(".seat.mine .card")).to_have_count(2)
    assert in_python(WHICH_PYTHON) == first


@pytest.mark.long
def test_pokerkit_loaded_in_parts_has_the_names_and_tables_of_the_whole(device, copy):
    summary = """hashlib.sha256(repr([
        (name, (kind := getattr(pokerkit, name)).__module__, hasattr(kind, "lookup") and kind.lookup._Lookup__entries)
        for name in pokerkit.__all__ if isinstance(getattr(pokerkit, name), type)
    ]).encode()).hexdigest()"""
    native = eval(summary, {"hashlib": hashlib, "pokerkit": pokerkit})
    assert in_worker(open_tab(device, copy.url), f"import hashlib, pokerkit\n{summary}") == native
