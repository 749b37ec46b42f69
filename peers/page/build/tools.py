"""The three compilers. Each is pinned, so what it makes does not depend on the machine."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from peers.page.build.downloads import ESBUILD, PYODIDE, SECP256K1, ZIG, kept, program, run, unpack, unpacked
from peers.page.build.sources import BUILD, fingerprint

_C_FLAGS = (
    *("--target=wasm32-freestanding", "-mcpu=lime1+bulk_memory", "-O2", "-g0", "-s"),
    # The C library lends its headers alone: memcpy and memset are instructions.
    *("-nostdlib", "-fhosted", "-fbuiltin", "-D__wasi__", "-Wl,--no-entry", "-Wl,-z,stack-size=262144"),
    "-DUSE_EXTERNAL_DEFAULT_CALLBACKS",
    "-DUSE_FORCE_WIDEMUL_INT64",  # WebAssembly has no 128-bit product.
    *("-DECMULT_WINDOW_SIZE=4", "-DCOMB_BLOCKS=43", "-DCOMB_TEETH=6"),
)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def compile_curve() -> bytes:
    """libsecp256k1 as WebAssembly. The compiler takes 400 MB, so only its result is kept."""

    def make(folder: Path) -> None:
        with TemporaryDirectory(dir=folder) as scratch:
            unpack(ZIG, Path(scratch))
            home = Path(scratch, "ziglang")
            (zig := next(file for file in home.iterdir() if file.stem == "zig")).chmod(0o755)
            headers = [f"-isystem{home / 'lib/libc/include' / name}" for name in ("wasm-wasi-musl", "generic-musl")]
            sources = f"-I{unpacked(SECP256K1) / 'secp256k1/src'}", shutil.copy(BUILD / "curve.c", scratch)
            caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), scratch)
            run("compile libsecp256k1", [zig, "cc", *_C_FLAGS, *headers, *sources, "-o", "curve.wasm"], folder, caches)

    recipe = {"source": (BUILD / "curve.c").read_bytes(), "how": repr((ZIG, SECP256K1, _C_FLAGS)).encode()}
    return (kept(f"curve/{fingerprint(recipe)}", make) / "curve.wasm").read_bytes()


def bundle_scripts(folder: Path, entries: Mapping[str, str], *flags: str) -> dict[str, bytes]:
    """Each entry, a script or a style sheet under `folder`, as one file with all that it imports."""
    with TemporaryDirectory() as out:
        esbuild = [program("node"), str(unpacked(ESBUILD) / "bin/esbuild"), "--bundle", "--format=esm"]
        named = [f"{name}={entry}" for name, entry in entries.items()]
        run("bundle the scripts", [*esbuild, *flags, *named, f"--outdir={out}", "--log-level=error"], folder)
        return {file.name: file.read_bytes() for file in Path(out).iterdir()}


def pack(
    files: Mapping[str, bytes], python: Mapping[str, bytes] = {}, archive: str = "", rehearsal: Mapping[str, bytes] = {}
) -> bytes:
    """One compressed file for the page to fetch: `files`, and any `python` in a zip called `archive`.

    `rehearsal` has the module of that name, which imports what the page needs at once, and any that it borrows.
    """
    with TemporaryDirectory() as scratch:
        write_files(Path(scratch, "files"), files)
        write_files(Path(scratch, "python"), python)
        write_files(Path(scratch, "rehearsal"), rehearsal)
        command = [program("node"), str(BUILD / "pack.mjs"), str(unpacked(PYODIDE)), archive]
        run("compile the Python", command, Path(scratch))
        return Path(scratch, "packed").read_bytes()
