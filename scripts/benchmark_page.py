"""Time the peer in Chromium beside the native one, at full speed and then four times slower.

python scripts/benchmark_page.py [--runs N] [--unslowed] [--against CHECKOUT]

DevTools' throttle slows only a page's main thread, and the peer is in a worker. So the whole browser is stopped for
three quarters of every 10 ms instead. That needs signals, and so Linux or macOS.
"""

import argparse
import inspect
import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import benchmark
from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from peers.page import site_folder
from peers.page.build.site import build_site, keep_for_hosting

_IN_THE_WORKER = f"""
import json, secrets, time
from mentalcards import language as lang
from mentalcards.referee.lines.line import Line
from mentalcards.referee.phases.shuffling import Locking
from mentalcards.testing import MemoryTable

def cpu(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start

{inspect.getsource(benchmark.second_lock)}
json.dumps(second_lock(52))
"""
_UNTIL_SEATED = """async () => {
    for (let tries = 0; !document.querySelector(".seat.mine"); tries++) {
        if (tries > 6000) throw new Error("the page took no seat");
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
}"""
_UNTIL_KEPT = """async () => {
    const wait = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    for (let tries = 0; tries < 600; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        if (!(await indexedDB.databases()).some(({ name }) => name === "mentalcards-start")) continue;
        const database = await wait(indexedDB.open("mentalcards-start"));
        const count = await wait(database.transaction("starts").objectStore("starts").count());
        database.close();
        if (count) return;
    }
    throw new Error("the page kept no start");
}"""
_AGAINST_FIRST = {
    "dropped": "Back to that seat in a new tab",
    "second": "A second visit, to a new table",
    "other": "A first visit to the other checkout's page",
}
_IDLE_SECONDS = 0.3
_GOALS = {"dropped": 0.5, "second": 0.5}


@contextmanager
def slowed(browser: Browser) -> Iterator[None]:
    if sys.platform == "win32":
        sys.exit("The slowed rows need Linux or macOS.")
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = next(each["id"] for each in processes if each["type"] == "browser")  # Playwright makes it a group's leader.

    def stutter() -> None:
        while not done.is_set():
            began = time.monotonic()
            time.sleep(0.0025)
            os.killpg(group, signal.SIGSTOP)
            time.sleep(3 * (time.monotonic() - began))
            os.killpg(group, signal.SIGCONT)

    done = threading.Event()
    (thread := threading.Thread(target=stutter)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


class Wait(NamedTuple):
    seconds: float
    cpu: float
    """Of the whole browser. Other work on the machine disturbs it less."""


def wait_for_seat(page: Page, arrive: Callable[[], object]) -> Wait:
    assert page.context.browser
    session = page.context.browser.new_browser_cdp_session()

    def cpu() -> dict[int, float]:
        return {each["id"]: each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]}

    # A new window keeps both cores busy for a second, which is no part of the wait for a seat.
    before: dict[int, float] = {}
    while sum((now := cpu()).values()) - sum(before.values()) > _IDLE_SECONDS / 4:
        before = now
        time.sleep(_IDLE_SECONDS)
    before, began = now, time.monotonic()
    arrive()
    page.evaluate(_UNTIL_SEATED)  # A locator would look only twice a second.
    wait = Wait(time.monotonic() - began, sum(spent - before.get(each, 0) for each, spent in cpu().items()))
    page.locator(".seat.mine .card").first.wait_for()
    return wait


def wait_until_start_is_kept(page: Page) -> None:
    page.evaluate(_UNTIL_KEPT)


@contextmanager
def holdem_table(port: int, checkout: Path | None) -> Iterator[str]:
    """A new host of this checkout's, or of another's, and its link."""
    with tempfile.TemporaryDirectory() as home:
        flags = f"peer --host --listen 127.0.0.1:{port} --json --name Ann --home".split()
        command, where = [sys.executable, "-m", "peers", *flags, home], checkout or Path(__file__).resolve().parents[1]
        variables = {**os.environ, "PYTHONPATH": str(where)}
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=home, env=variables) as host:
            try:
                assert host.stdout
                yield next(each["link"] for each in map(json.loads, host.stdout) if each["kind"] == "invite")
            finally:
                host.kill()


def new_tab(context: BrowserContext) -> Page:
    for old in context.pages:
        old.close()
    (page := context.new_page()).set_default_timeout(120_000)
    return page


def join(page: Page, link: str) -> None:
    page.goto(link)
    page.get_by_label("Your name").fill("Bob")
    page.get_by_role("button", name="Join").click()


def measure(browser: Browser, runs: int, slow: bool, other: Path | None) -> None:
    waits: defaultdict[str, list[Wait]] = defaultdict(list)
    native: list[tuple[float, ...]] = []
    inside: list[tuple[float, ...]] = []
    for _ in range(runs):
        with browser.new_context() as context:
            with holdem_table(0, None) as link:
                waits["first"].append(wait_for_seat(page := new_tab(context), partial(join, page, link)))
                sent = page.evaluate(
                    "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
                )
                wait_until_start_is_kept(page)
                for _ in range(5):
                    native.append(benchmark.second_lock(52))
                    inside.append(
                        json.loads(page.workers[0].evaluate("code => python.runPython(code)", _IN_THE_WORKER))
                    )
                waits["dropped"].append(wait_for_seat(page := new_tab(context), partial(page.goto, link)))
            with holdem_table(urlsplit(link).port or 0, None) as link:
                waits["second"].append(wait_for_seat(page := new_tab(context), partial(join, page, link)))
        if other:
            with browser.new_context() as context, holdem_table(0, other) as link:
                waits["other"].append(wait_for_seat(page := new_tab(context), partial(join, page, link)))
    print("Chromium, four times slower" if slow else "Chromium")
    for what, parts in (("Lock and prove 52 cards", slice(2)), ("Verify one shuffle", slice(2, 3))):
        here, there = (1000 * statistics.median(sum(run[parts]) for run in each) for each in (native, inside))
        benchmark.row(f"  {what}: {there:.0f} ms against {here:.0f} ms native", there / here, "x", None if slow else 3)
    medians = {kind: Wait(*map(statistics.median, zip(*each, strict=True))) for kind, each in waits.items()}
    first = medians.pop("first")
    benchmark.row("  From the link to a seat, on a first visit", first.seconds, "s", 12 if slow else 2)
    benchmark.row("    The browser's CPU", first.cpu, "s")
    for kind, wait in medians.items():
        benchmark.row(f"  {_AGAINST_FIRST[kind]}, against that", wait.seconds / first.seconds, "x", _GOALS.get(kind))
        benchmark.row("    The browser's CPU", wait.cpu / first.cpu, "x")
    benchmark.row("  Sent for a first visit", sent / 1e3, "kB", 5000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another one, whose page has been built")
    parser.add_argument("--unslowed", action="store_true", help="leave out the slowed rows")
    args = parser.parse_args()
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        sys.exit("This needs chromium, chromium-browser or google-chrome on the PATH.")
    if not site_folder():
        keep_for_hosting(build_site())
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        print("Chromium", browser.version)
        for slow in (False,) if args.unslowed else (False, True):
            with slowed(browser) if slow else nullcontext():
                measure(browser, args.runs, slow, args.against and args.against.resolve())


if __name__ == "__main__":
    main()
