"""Time real play, in units u of one `ecdh.shared_point` call in the same run.

python scripts/benchmark.py [--only ROWS] [--hands N] [--sitting-players N]
"""

import argparse
import io
import multiprocessing
import platform
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from queue import Queue

import benchmark_links
import trio
from btclib_secp256k1 import ecdh, keys

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.testing import MemoryTable
from peers import cli

HANDS = 30
FEW_HANDS = 5
_RESUME = """
import os, sys, trio, mentalcards
async def resume():
    async with mentalcards.resume(home=sys.argv[1], transcript=sys.argv[1] + "/played") as peer:
        os._exit(peer.view.deal < int(sys.argv[2]))
trio.run(resume)
"""


def cpu(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def wall(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def unit(calls: int = 1000) -> float:
    """Measured afresh beside each row, since a shared machine's speed drifts."""
    point, scalars = keys.pubkey_from_prvkey(7, compressed=False), [secrets.token_bytes(32) for _ in range(calls)]
    rounds = (cpu(lambda: [ecdh.shared_point(point, k, compressed=False) for k in scalars]) for _ in range(5))
    return statistics.median(rounds) / len(scalars)


def row(what: str, value: float, kind: str, reach: float | None = None) -> None:
    digits = 0 if kind in ("u", "MB") else 2
    verdict = "" if reach is None else f"{'within' if value <= reach else 'MISSES'} {reach:,g}"
    print(f"{what:62}{value:>8,.{digits}f} {kind:3} {verdict}", flush=True)


def second_lock(cards: int) -> tuple[float, float, float]:
    """CPU to prepare, to finish and sign, and to parse and check a Lock whose input is already locked."""
    table = MemoryTable("manual", 2, seed=secrets.randbits(32))
    table.propose("Ann", lang.AddCards((lang.ALL,), (lang.Decks(cards // 52),), None, "deck"))
    first, second = table.seats["Ann"], table.seats["Bob"]
    first.require_chair().propose(lang.Shuffle((lang.ALL,), (lang.ALL,)))
    for speaker in (first, second, first):  # The command, the vote, and the first Lock.
        line = speaker.require_chair().draft()
        assert line
        first.receive(line)
        second.receive(line)
    assert isinstance(second.referee.phase, Locking)
    first.referee.check_proofs()  # So that the next Lock is checked alone, and not in one sum with this one.
    sent: list[str] = []
    times = (
        cpu(second.require_chair().prepare),
        cpu(lambda: sent.append(str(second.require_chair().draft()))),
        cpu(lambda: first.receive(Line.parse(sent[0]))),
    )
    assert first.state.checked["shuffle_proofs"] == 2
    return times


def shuffle_rows(_: argparse.Namespace) -> None:
    runs = [[seconds / u for seconds in second_lock(52)] for u in (unit(200) for _ in range(15))]
    early, late, check = (statistics.median(column) for column in zip(*runs, strict=True))
    row("Lock and prove 52 cards, all work", early + late, "u", 650)
    row("The same, from the moment the previous Lock arrives", late, "u", 320)
    row("Verify one shuffle", check, "u", 270)
    ratios = [sum(second_lock(520)) / statistics.median(sum(second_lock(52)) for _ in range(3)) for _ in range(3)]
    row("520 cards against 52, time", statistics.median(ratios), "x", 11)
    peaks = []
    for cards in (52, 520):
        tracemalloc.start()
        second_lock(cards)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    row("520 cards against 52, memory", peaks[1] / peaks[0], "x", 11)


class HandMeter:
    """The CPU of each hand after the first, in u. It measures u between hands, under the same load as they bear."""

    def __init__(self) -> None:
        self.hands: list[float] = []
        self._last: tuple[float, float] | None = None

    def observe(self, event: mc.Event, *_: object) -> None:
        if isinstance(event, mc.DealEnded):
            ended, u = time.process_time(), unit(20)
            if self._last:
                began, u_before = self._last
                self.hands.append((ended - began) / statistics.mean([u, u_before]))
            self._last = time.process_time(), u


def audit_cpu_per_hand(transcript: bytes) -> float:
    meter = HandMeter()
    assert mc.audit_transcript(transcript, observer=meter.observe).verdict == "fair"
    return statistics.mean(meter.hands)


def peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    # Linux's own count starts from the parent's, so there the kernel's figure for this program alone is read.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def bot_process(folder: Path, seat: int, players: int, hands: int, invites: "Queue[str]") -> tuple[list[float], float]:
    """A whole peer, with links, journal and transcript. Returns the CPU of each hand, and its memory."""
    meter = HandMeter()

    async def play() -> None:
        home, transcript = folder / str(seat), folder / f"{seat}.transcript"
        if seat:
            session = mc.join(invites.get(), name=f"P{seat}", home=home, transcript=transcript)
        else:
            session = mc.host(
                "holdem",
                name="P0",
                players=players,
                deals=hands,
                listen="127.0.0.1:0",
                home=home,
                transcript=transcript,
            )
        async with session as peer, trio.open_nursery() as nursery:
            for _ in range(players - 1 if peer.invite else 0):
                invites.put(str(peer.invite))
            nursery.start_soon(peer.run_bot)
            async for event in peer.events():
                meter.observe(event)
                if seat == 1 and isinstance(event, mc.DealEnded) and event.number in (FEW_HANDS, hands - 1):
                    copy = shutil.copytree(home, folder / f"after {event.number}")
                    shutil.copy(transcript, Path(copy, "played"))

    trio.run(play)
    return meter.hands, peak_megabytes()


def sitting(folder: Path, players: int, hands: int) -> list[tuple[list[float], float]]:
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(players, context) as pool:
        invites = manager.Queue()
        jobs = [pool.submit(bot_process, folder, seat, players, hands, invites) for seat in range(players)]
        return [job.result() for job in jobs]


def hand_rows(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        host, *guests = [statistics.mean(hands) for hands, _ in sitting(Path(folder), 6, HANDS + 1)]
        transcript = Path(folder, "0.transcript").read_bytes()
    row(f"Audit of a six-player hold'em hand, CPU (mean of {HANDS})", audit_cpu_per_hand(transcript), "u", 3500)
    row("That hand's CPU in the busiest guest", max(guests), "u", 4500)
    row("That hand's CPU in the host, which forwards for all", host, "u", 4500)
    table = MemoryTable("holdem", 6, deals=4)
    while asked := table.asked:
        prompt = table.view(asked[0]).prompt
        table.play(
            asked[0], next(a.verb for a in prompt.actions if a.verb in ("check", "call", "show")) if prompt else ""
        )
    row("Audit of a hand in which all six call down and show", audit_cpu_per_hand(table.transcript()), "u")


def latency_rows(_: argparse.Namespace) -> None:
    benchmark_links.report(hands=8)


def audit_process(path: Path) -> float:
    with path.open("rb") as file:
        assert mc.audit_transcript(file).verdict == "fair"
    return peak_megabytes()


def seconds_to_resume(folder: Path, hands: int) -> float:
    """From the start of a new process until its peer is open, with its seat and cards."""
    return statistics.median(wall("-c", _RESUME, str(folder / f"after {hands}"), str(hands)) for _ in range(5))


def sitting_rows(args: argparse.Namespace) -> None:
    hands, early = args.hands, args.hands // 10
    with tempfile.TemporaryDirectory() as folder:
        peers = sitting(Path(folder), args.sitting_players, hands + 1)
        few, many = (seconds_to_resume(Path(folder), each) for each in (FEW_HANDS, hands))
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            audit_megabytes = pool.submit(audit_process, Path(folder, "0.transcript")).result()
    costs, span = peers[0][0], early - 1  # One hand says little, so the tenth that ends with it is timed.
    ratio = sum(costs[-span:]) / sum(costs[:span])
    row(f"Hand {hands} against hand {early}, CPU ({args.sitting_players} players)", ratio, "x")
    row(f"Resume after {FEW_HANDS} hands", few, "s")
    row(f"Resume after {hands} hands, against that", many / few, "x", 2)
    row(f"Peak memory of a peer after {hands} hands", max(megabytes for _, megabytes in peers), "MB", 150)
    row("Peak memory of their audit", audit_megabytes, "MB", 150)


def ledger_rows(_: argparse.Namespace) -> None:
    """No two copies are alike: each stops a few lines sooner than the last, and half have Windows line ends."""
    table = MemoryTable("holdem", 6, deals=10)
    table.run_bots()
    lines = table.transcript().splitlines()
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        files = [Path(folder, f"{number}.transcript") for number in range(10)]
        for number, file in enumerate(files):
            end = b"\r\n" if number % 2 else b"\n"
            file.write_bytes(end.join(lines[: len(lines) - 7 * number]) + end)
        one, ten = (["ledger", *map(str, given)] for given in (files[:1], files))
        ratios = [cpu(lambda: cli.main(ten)) / cpu(lambda: cli.main(one)) for _ in range(3)]
    row("The ledger of ten copies of a night against one, CPU", statistics.median(ratios), "x", 1.5)


def start_rows(_: argparse.Namespace) -> None:
    ratios = (wall("-m", "peers", "--help") / wall("-c", "pass") for _ in range(15))
    row("mentalcards --help against python -c pass", statistics.median(ratios), "x", 8)


ROWS = {
    "shuffle": shuffle_rows,
    "hand": hand_rows,
    "latency": latency_rows,
    "ledger": ledger_rows,
    "start": start_rows,
    "sitting": sitting_rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ROWS, default=ROWS, metavar="ROWS", help=", ".join(ROWS))
    parser.add_argument("--hands", type=int, default=500, help="in the long sitting; 20 at least")
    parser.add_argument("--sitting-players", type=int, choices=range(2, 11), default=2, metavar="N")
    args = parser.parse_args()
    if args.hands < 20:
        parser.error("--hands must be 20 at least")
    machine = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    print(f"{machine}; u = {unit() * 1e6:.1f} microseconds")
    for name in args.only:
        ROWS[name](args)


if __name__ == "__main__":
    main()
