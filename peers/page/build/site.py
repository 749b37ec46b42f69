"""The static site, and the same as one file."""

import hashlib
import html
import json
import shutil
from base64 import b64encode
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Final

from filelock import FileLock

import mentalcards as mc
from mentalcards.testing import code_fingerprint
from peers.page import GAMES_FILE
from peers.page.build.app import App, service_worker
from peers.page.build.downloads import XZ, BuildError, program, unpacked
from peers.page.build.games import own_games, zipped
from peers.page.build.peer import peer
from peers.page.build.runtime import runtime
from peers.page.build.sources import ROOT, STATIC, cache, kept_site, our_python, read_files
from peers.page.build.tools import bundle_scripts, write_files
from peers.web.art import read_art
from peers.web.files import data_url, page_files

_KEPT_SITES: Final = 8
_ENTRIES: Final = {
    "main": "page/static/main.js",
    "worker": "page/static/worker/main.js",
    "library": "page/static/library/module.js",
    "style": "style.css",
}


def build_site(games: Sequence[str] = ()) -> dict[str, bytes]:
    """Every file of the site, by name. `games` are installed ones, or `module:name`."""
    python = {"peers/page/games.zip": zipped(own_games(games)), **our_python()}
    own = [mc.load_game(name) for name in games]
    for name in ("node", "npm"):
        program(name)
    try:
        cache().mkdir(parents=True, exist_ok=True)
        with FileLock(cache() / "lock"):
            return _assemble(python, own)
    except OSError as error:
        raise BuildError(f"cannot build the page in {cache()}: {error}") from error


def write_site(files: Mapping[str, bytes], folder: Path) -> None:
    try:
        for older in folder.glob(f"peer-{'[0-9a-f]' * 16}.bin"):
            older.unlink()
        write_files(folder, files)
    except OSError as error:
        raise BuildError(f"cannot write the page to {folder}: {error.strerror}") from error


def keep_for_hosting(files: Mapping[str, bytes]) -> None:
    write_site(files, folder := kept_site())
    for older in sorted(folder.parent.iterdir(), key=lambda site: site.stat().st_mtime)[:-_KEPT_SITES]:
        shutil.rmtree(older, ignore_errors=True)


def _assemble(python: Mapping[str, bytes], games: Sequence[mc.Game]) -> dict[str, bytes]:
    theirs, app = runtime(), _app(games)
    with ThreadPoolExecutor() as pool:
        ours, scripts = pool.submit(peer, python), _scripts(games)
    parts = [(theirs / "interpreter").read_bytes(), (theirs / "libraries").read_bytes(), ours.result()]
    files = {f"peer-{hashlib.sha256(part).hexdigest()[:16]}.bin": part for part in parts}
    licences = (theirs / "LICENSES.txt").read_bytes()
    fetched = _peer(scripts, [{"url": name, "size": len(part)} for name, part in files.items()])
    inline = _peer(scripts, [{"base64": b64encode(part).decode()} for part in parts])
    files |= {"index.html": _document(scripts, app, fetched, links=app.links), **app.files()}
    files |= {
        "offline.js": service_worker(files),
        "mentalcards.html": _document(scripts, app, inline, licences=licences.decode()),
        "LICENSES.txt": licences,
        "library.js": f"const LIBRARY_PEER = {fetched};\n".encode() + scripts["library.js"],
        "library.d.ts": (STATIC / "library/library.d.ts").read_bytes(),
        GAMES_FILE: json.dumps({"version": 1, "games": {game.name: code_fingerprint(game) for game in games}}).encode(),
    }
    sums = "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in sorted(files.items()))
    return {"SHA256SUMS": sums.encode(), **files}


def _peer(scripts: Mapping[str, bytes], parts: object) -> str:
    """A `Peer` of static/loading.js, as JSON that cannot end the element that holds it."""
    return json.dumps({"script": scripts["worker.js"].decode(), "parts": parts}).replace("<", "\\u003c")


def _scripts(games: Sequence[mc.Game]) -> dict[str, bytes]:
    """Not minified: whoever is asked to trust the page can read it."""
    files = {f"web/static/{name}": content for name, content in page_files(games, inline=True).items()}
    files |= read_files(ROOT / "peers", [STATIC])
    files["style.css"] = b'@import "web/static/all.css"; @import "page/static/start.css";'
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        shutil.copytree(unpacked(XZ), Path(scratch, "node_modules", XZ.name))
        kinds = {Path(name).suffix for name in files} - {"", ".js", ".mjs", ".ts", ".json", ".css"}
        return bundle_scripts(Path(scratch), _ENTRIES, *(f"--loader:{kind}=dataurl" for kind in sorted(kinds)))


def _app(games: Sequence[mc.Game]) -> App:
    """A page that is built for one game bears its title and icon."""
    if len(games) == 1 and isinstance(look := games[0].appearance, mc.Appearance):
        return App(look.title or App().title, (look.icon, read_art(games[0])[look.icon]) if look.icon else None)
    return App()


def _document(scripts: Mapping[str, bytes], app: App, peer: str, links: str = "", licences: str = "") -> bytes:
    def allowed(script: bytes) -> str:
        return f"'sha256-{b64encode(hashlib.sha256(script).digest()).decode()}'"

    # The audit's report is shown in a frame, which inherits this policy.
    replay = (ROOT / "peers/auditing/report/replay.js").read_bytes()
    page = Template((STATIC / "index.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(app.title),
        icon=data_url(*app.icon or ("icon.svg", (ROOT / "peers/web/static/icon.svg").read_bytes())),
        links=links,
        scripts=f"{allowed(scripts['main.js'])} {allowed(replay)}",
        style=scripts["style.css"].decode(),
        script=scripts["main.js"].decode(),
        peer=peer,
        licences=html.escape(licences),
    )
    return page.encode()
