"""Two of the page's three downloads: other people's code, which changes only when a pin does."""

import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from peers.page.build import downloads as pins
from peers.page.build.downloads import kept, unpacked
from peers.page.build.sources import BUILD, ROOT, fingerprint, read_files
from peers.page.build.tools import bundle_scripts, compile_curve, pack, write_files
from peers.page.build.wheels import WHEELS, wheel_files

# Tools, tests and what needs processes or sockets. An author's game may use all the rest of the standard library.
LEFT_OUT: Final = re.compile(
    r"(_pydatetime|_pyio|_pyrepl|argparse|bdb|cProfile|configparser|ctypes|dbm|doctest|ftplib|http/server|imaplib|mailbox"
    r"|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver"
    r"|sqlite3|tarfile|trace|tracemalloc|unittest|wave|webbrowser|wsgiref|xmlrpc|asyncio/windows_\w+"
    r"|logging/(config|handlers)|email/(_header_value_parser|headerregistry|mime)|xml/dom)[./]|.*/$"
)
# What the way to a seat needs, besides all that Pyodide imports as it starts. A test says if one is missing.
_REHEARSAL: Final = b"""
import datetime, decimal, fractions, hashlib, hmac, ipaddress, pkgutil, secrets, statistics, tomllib, urllib.parse
import encodings.cp437, encodings.idna, pokerkit.hands, tomli_w
"""
_LIBRARIES: Final = b"""
export { loadPyodide } from "./pyodide.mjs";
export { default as createPyodideModule } from "./pyodide.asm.mjs";
export { default as sodium } from "./libsodium-wrappers.mjs";
"""


def runtime() -> Path:
    """A folder with the parts `interpreter` and `libraries`, and `LICENSES.txt`."""
    recipe = ("curve.c", "downloads.py", "licences", "pack.mjs", "pack.py", "runtime.py", "tools.py", "wheels.py")
    return kept(f"runtime/{fingerprint(read_files(BUILD, (BUILD / name for name in recipe)))}", _make)


def _make(folder: Path) -> None:
    pyodide = unpacked(pins.PYODIDE)
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as library:
        python = {name: library.read(name) for name in library.namelist() if not LEFT_OUT.match(name)}
    files = {**_libraries(), "curve.wasm": compile_curve()}
    with ThreadPoolExecutor() as pool:
        interpreter = pool.submit(pack, {"pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes()})
        libraries = pack(files, python | wheel_files(), "python_stdlib.zip", {"rehearsal.py": _REHEARSAL})
    write_files(folder, {"interpreter": interpreter.result(), "libraries": libraries, "LICENSES.txt": _licences()})


def _libraries() -> dict[str, bytes]:
    scripts = [
        unpacked(pins.PYODIDE) / "pyodide.mjs",
        unpacked(pins.PYODIDE) / "pyodide.asm.mjs",
        unpacked(pins.SODIUM) / "dist/modules-esm/libsodium.mjs",
        unpacked(pins.SODIUM_WRAPPERS) / "dist/modules-esm/libsodium-wrappers.mjs",
        unpacked(pins.MQTT) / "dist/mqtt.esm.js",
    ]
    flags = "--minify", "--alias:libsodium=./libsodium.mjs", "--packages=external"
    with TemporaryDirectory() as scratch:
        sources = {path.name: path.read_bytes() for path in scripts}
        sources["pyodide.asm.mjs"] = _without_gc_in_webkit(sources["pyodide.asm.mjs"])
        write_files(
            Path(scratch), {"all.js": _LIBRARIES, "broker.js": b'export { connect } from "./mqtt.esm.js";', **sources}
        )
        return bundle_scripts(Path(scratch), {"libraries": "all.js", "mqtt": "broker.js"}, *flags)


def _without_gc_in_webkit(script: bytes) -> bytes:
    """CPython calls C functions through a wasm-gc module if it can, and that crashes iOS 18.3 (pyodide/pyodide#5428).

    Pyodide no longer guards against it, and its old guard knew an iPad by touch points, which a worker cannot see.
    So all of WebKit gets CPython's other way, in JavaScript.
    """
    start = b"function getPyEMTrampolinePtr(){"
    if script.count(start) != 1:
        raise pins.BuildError("this Pyodide chooses wasm-gc in a new way, so it cannot be made safe for iPhones")
    return script.replace(start, start + rb"if(/AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent))return 0;")


def _licences() -> bytes:
    texts = {
        "What is in this page": BUILD / "licences/contents.txt",
        f"Pyodide {pins.PYODIDE.version}": BUILD / "licences/pyodide.txt",
        "Python": BUILD / "licences/python.txt",
        "What Pyodide includes": BUILD / "licences/in-pyodide.txt",
        "libsecp256k1": unpacked(pins.SECP256K1) / "secp256k1/COPYING",
        f"libsodium.js {pins.SODIUM.version}": unpacked(pins.SODIUM) / "LICENSE",
        f"MQTT.js {pins.MQTT.version}": unpacked(pins.MQTT) / "LICENSE.md",
        "What MQTT.js includes": BUILD / "licences/in-mqtt.txt",
        f"xz-decompress {pins.XZ.version}": BUILD / "licences/xz.txt",
        "Preact": ROOT / "peers/web/static/vendor/preact.LICENSE",
        **{f"{pin.name} {pin.version}": next(unpacked(pin).rglob("LICENSE")) for pin in WHEELS},
    }
    return b"\n\n".join(f"==== {title} ====\n\n".encode() + path.read_bytes() for title, path in texts.items())
