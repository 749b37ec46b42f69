"""Runs under Pyodide, so the bytecode is the page's own Python's, and one liblzma compresses it on every machine.

Bytecode is quick to import, and source is half its size. So only the modules that a rehearsal imports are compiled.
"""

import ast
import collections
import dataclasses
import importlib.util
import io
import json
import lzma
import marshal
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import FrozenImporter
from pathlib import Path
from typing import Any

_OURS = ("mentalcards", "peers")


def pack(job: str, archive: str) -> None:
    """The format is xz of a JSON line that gives each file's size, and then the files."""
    files = _read(Path(job, "files")) | ({archive: _zipped(Path(job))} if archive else {})
    index = json.dumps({name: len(content) for name, content in files.items()})
    whole = b"".join([index.encode(), b"\n", *files.values()])
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "lc": 4}]  # Nothing in it is aligned.
    Path(job, "packed").write_bytes(lzma.compress(whole, check=lzma.CHECK_CRC32, filters=filters))


def _zipped(job: Path) -> bytes:
    generated, imported = _rehearse(job), set(sys.modules)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as zipped:
        zipped.writestr(zipfile.ZipInfo("generated.marshal"), marshal.dumps(generated))
        for name, content in _read(job / "python").items():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if not FrozenImporter.find_spec(module.replace("importlib._bootstrap", "_frozen_importlib")):
                name, content = _packed(name, content, module in imported)
                zipped.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _read(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _rehearse(job: Path) -> dict[str, bytes]:
    """Returns the code that dataclasses and named tuples wrote meanwhile, compiled for inside/sitecustomize.py."""
    generated = {}

    def recording(run: Callable[..., Any]) -> Callable[..., Any]:
        def record(text: str, *spaces: object) -> Any:
            code = compile(text, "<string>", run.__name__, dont_inherit=True)
            generated[text] = marshal.dumps(code)
            return run(code, *spaces)

        return record

    vars(collections)["eval"], vars(dataclasses)["exec"] = recording(eval), recording(exec)
    sys.dont_write_bytecode = True
    sys.path += [str(job / "python"), str(job / "rehearsal")]
    importlib.import_module("rehearsal")
    return generated


def _tells_of_games(name: str) -> bool:
    """The page describes a game by its docstring."""
    return name.startswith("mentalcards/games/")


def _packed(name: str, content: bytes, is_wanted_at_once: bool) -> tuple[str, bytes]:
    """Docstrings go. The standard library's bytecode loses its assertions too, as under -OO."""
    package = name.partition("/")[0].removesuffix(".py")
    if not name.endswith(".py") or (package in _OURS and not is_wanted_at_once):
        return name, content
    tree = ast.parse(content, name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and not _tells_of_games(name):
            node.value.value = "-"
        if isinstance(node, ast.ClassDef) and node.decorator_list and not ast.get_docstring(node):
            # Or a dataclass makes one up from its signature, which is slow.
            node.body.insert(0, ast.copy_location(ast.Expr(ast.copy_location(ast.Constant("-"), node)), node))
        if "col_offset" in node._attributes:  # Tracebacks keep their lines, but not their columns.
            vars(node).update(col_offset=0, end_col_offset=0, end_lineno=vars(node)["lineno"])
    if not is_wanted_at_once:
        return name, ast.unparse(tree).encode()
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2 * (package in sys.stdlib_module_names))
    never_stale = b"\1\0\0\0" + importlib.util.source_hash(content)
    return f"{name}c", importlib.util.MAGIC_NUMBER + never_stale + marshal.dumps(code)
