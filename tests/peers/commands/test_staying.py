import json
import os
import signal
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from firefox import eventually
from processes import PATIENCE
from prompt_schema import conforms


def ask(url, wish=None):
    request = Request(f"{url}again", wish, {"origin": url.rsplit("/", 2)[0]})
    try:
        with urlopen(request) as reply:
            return json.loads(reply.read() or "null")
    except HTTPError as refusal:
        with refusal:
            return refusal.read().decode()


@pytest.mark.skipif(os.name == "nt", reason="it sends Ctrl-C as a signal")
def test_a_host_that_stays_refuses_bad_forms_and_invites_a_program_to_the_next_game(peers):
    # Nobody is at Ann's page, so her clock makes her move.
    host, invite = peers.host("Ann", "--game", "highcard", "--deals", 1, "--timeout", 6, "--web", "--stay", 600)
    url = host.until("web")["url"]
    assert "not ended" in ask(url, b'{"hosting": null}')
    guest = peers.start("Bob", invite, "--bot", "--stay", 600)
    assert host.until("result")["status"] == guest.until("result")["status"] == "complete"
    eventually(lambda: "same" in ask(url))
    same = ask(url)["same"]
    mistakes = (
        {"game": "os:getcwd"},
        {"bots": -1},
        {"timeout": float("nan")},
        {"options": {"colour": "red"}},
        {"game": "hearts"},
    )
    for change, cause in zip(mistakes, ("no game", "0 or more", "timeout", "no option", "for 4 players"), strict=True):
        assert cause in ask(url, json.dumps({"hosting": same | change}).encode())
    assert "not a form" in ask(url, b"\xff")

    assert ask(url, json.dumps({"hosting": same}).encode()) is None
    assert conforms(guest.until("next_table"))["invite"] == host.until("invite")["invite"] != invite
    guest.popen.send_signal(signal.SIGINT)
    assert guest.popen.wait(PATIENCE) == 0 and not list(peers.folder.glob("Bob/journals/*.journal"))
