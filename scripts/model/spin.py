"""Build and run one search with spin, and read its answer."""

import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from model.cases import Search

HERE = Path(__file__).parent
MEMORY_MB = 12000
PHASES = dict(re.findall(r"^#define ([A-Z_12]+) +(\d+)\b", (HERE / "tables.pml").read_text("utf-8"), re.MULTILINE))


class SpinFailed(Exception):
    """A search gave no answer."""


@dataclass(frozen=True)
class Result:
    broken: str | None  # the promise that was broken, or None if an exhaustive search found none
    states: int
    story: tuple[str, ...] = ()  # the signatures that broke it


def missing_tools() -> list[str]:
    # Spin calls gcc by that name, as its preprocessor.
    return [tool for tool in ("spin", "gcc") if not shutil.which(tool)]


def read_report(report: str) -> tuple[str | None, int]:
    states = re.search(r"(\S+) states, stored", report)
    broken = re.search(r"assertion violated (\w+) \(at depth", report)
    # Out of memory or of depth, spin still says "errors: 0".
    exhaustive = "errors: 0" in report and not re.search("not completed|too small|MEMLIM|out of memory", report)
    if not states or not (broken or exhaustive):
        raise SpinFailed(f"The search did not finish:\n{report}")
    return broken[1].upper() if broken else None, int(float(states[1]))


def read_story(replay: str) -> tuple[str, ...]:
    """The model's own lines of a replay, with seats as letters and phases by name."""
    names = {number: name for name, number in PHASES.items()}

    def seats(mask: re.Match[str]) -> str:
        return "".join(letter for bit, letter in enumerate("ABCDE") if int(mask[1]) >> bit & 1) or "nobody"

    lines = re.findall(r"^\s*> (.*)", replay, re.MULTILINE)
    return tuple(re.sub(r"<(\d+)>", lambda p: names.get(p[1], "END"), re.sub(r"{(\d+)}", seats, s)) for s in lines)


def search(case: Search, optimise: bool = True) -> Result:
    """Optimising the verifier takes about a second, which a small search does not win back."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> str:
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode:
                raise SpinFailed(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}")
            return done.stdout

        for source in HERE.glob("*.pml"):
            shutil.copy(source, folder)
        run("spin", *case.definitions(), "-a", case.source)
        flags = ["-O2" if optimise else "-O0", "-w", "-DSAFETY", "-DNOREDUCE", f"-DMEMLIM={MEMORY_MB}"]
        run("gcc", *flags, "-o", "pan", "pan.c")
        verifier = str(Path(folder, "pan"))
        broken, states = read_report(run(verifier, "-n", "-w24" if optimise else "-w20"))
        return Result(broken, states, read_story(run(verifier, "-S", "-w10")) if broken else ())
