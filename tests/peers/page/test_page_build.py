"""`mentalcards page`, and what a visitor downloads."""

import gzip
import hashlib
import os
import re
import shutil
from importlib.metadata import version

import pytest
from browsers import QUIET
from playwright.sync_api import expect
from processes import run
from sites import in_worker, open_tab, site

from peers.page.build import downloads
from peers.page.build.games import own_games
from peers.page.build.sources import ROOT
from peers.page.build.wheels import WHEELS


@pytest.mark.long
def test_the_command_writes_the_same_site_again_with_its_hashes(tmp_path):
    before = (site() / "SHA256SUMS").read_text()
    (tmp_path / "peer-0123456789abcdef.bin").touch()
    done = run("page", tmp_path)
    assert done.returncode == 0 and before in done.stdout
    sums = {name: digest for digest, name in map(str.split, before.splitlines())}
    files = [path for path in tmp_path.iterdir() if path.name != "SHA256SUMS"]
    assert sums == {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    document = gzip.compress((tmp_path / "index.html").read_bytes())
    assert len(document) + sum(path.stat().st_size for path in tmp_path.glob("*.bin")) < 5e6
    for name in ("LICENSES.txt", "mentalcards.html"):
        assert "Mozilla Public License" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.long
def test_the_site_carries_a_licence_for_all_that_it_bundles():
    titles = " ".join(re.findall(r"(?m)^[=-]{4} (.*) [=-]{4}$", (site() / "LICENSES.txt").read_text(encoding="utf-8")))
    bundle = (downloads.unpacked(downloads.MQTT) / "dist/mqtt.js").read_text(encoding="utf-8")
    in_mqtt = set(re.findall(r"// .*node_modules/((?:@[\w-]+/)?[\w-]+)", bundle))
    assert len(in_mqtt) > 10
    vendored = {path.stem for path in (ROOT / "peers/web/static/vendor").glob("*.js")}
    wanted = {*in_mqtt, *vendored, *(pin.name for pin in WHEELS), "pyodide", "python", "libsodium.js", "libsecp256k1"}
    wanted.add(downloads.XZ.name)
    assert wanted <= set(re.split("[ ,]+", titles.lower()))


def test_without_node_it_says_what_it_needs(tmp_path):
    done = run("page", tmp_path / "site", env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 2 and "needs Node.js" in done.stderr


@pytest.mark.parametrize("pin", [downloads.SODIUM_WRAPPERS, downloads.DEFUSEDXML], ids=["npm", "pip"])
def test_a_download_with_another_hash_is_not_used(pin, tmp_path):
    site()
    with pytest.raises(downloads.BuildError, match="hash"):
        downloads.unpack(pin._replace(hashes=("0" * 64,)), tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_page_judges_poker_with_the_pokerkit_of_a_native_peer():
    assert downloads.POKERKIT.version == version("pokerkit")


@pytest.mark.long
def test_an_authors_game_brings_what_it_imports(tmp_path, monkeypatch):
    (tmp_path / "my_parts").mkdir()
    (tmp_path / "my_parts/__init__.py").write_text("import json\nfrom mentalcards.games.highcard import HighCard")
    (tmp_path / "my_parts/words.txt").touch()
    (tmp_path / "my_game.py").write_text("from my_parts import HighCard\nclass Own(HighCard): name = 'own'")
    monkeypatch.syspath_prepend(tmp_path)
    files = own_games(["my_game:Own"])
    assert {name for name in files if "dist-info" not in name} == {
        "my_game.py",
        "my_parts/__init__.py",
        "my_parts/words.txt",
    }
    assert b"own = my_game:Own" in files["games.dist-info/entry_points.txt"]
    with pytest.raises(downloads.BuildError, match="always included"):
        own_games(["holdem"])


@pytest.mark.parametrize("line", ["import argparse", "from mentalcards import aio", "import mentalcards.net.relay"])
def test_a_game_that_imports_what_the_page_lacks_is_refused(tmp_path, monkeypatch, line):
    name, rules = f"game_{len(line)}", "import mentalcards\nclass Own(mentalcards.Game): name = 'own'\n"
    (tmp_path / f"{name}.py").write_text(rules + line)
    (tmp_path / f"lazy_{name}.py").write_text(f"{rules}def main():\n    {line}")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(downloads.BuildError, match=r"the page has no (argparse|mentalcards\.(aio|net))"):
        own_games([f"{name}:Own"])
    assert f"lazy_{name}.py" in own_games([f"lazy_{name}:Own"])


@pytest.mark.long
def test_a_first_visit_shows_progress_and_a_second_downloads_nothing(browser, copy, tmp_path):
    # A profile on disk: one in memory keeps no file so large.
    options = {
        "executable_path": next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))),
        "args": QUIET,
    }
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as device:
        watch = "new MutationObserver(() => window.seen ||= !!document.querySelector('progress[max]'))"
        tab = open_tab(device, copy.url, f"{watch}.observe(document, {{subtree: true, childList: true}})")
        assert in_worker(tab, "1 + 1") == 2 and tab.evaluate("seen")
        copy.answers.clear()
        tab.reload()
        assert in_worker(tab, "1 + 1") == 2
    asked = {request.split()[1]: status for request, status in copy.answers}
    assert asked.keys() <= {"/", "/manifest.json", "/icon.png"} and set(asked.values()) == {304}


@pytest.mark.long
def test_a_download_that_is_cut_short_says_so(device, copy):
    device.route("**/*.bin", lambda route: route.fulfill(body=next(site().glob("*.bin")).read_bytes()[:99_999]))
    expect(open_tab(device, copy.url).get_by_role("alert")).to_contain_text("Check your connection")
