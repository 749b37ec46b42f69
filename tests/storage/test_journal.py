"""The journal and the home folder."""

import errno
import os
import sys

import pytest
import trio
from loopback import Club, play_out, prompted, until
from processes import run

import mentalcards as mc
from mentalcards import system
from mentalcards.storage.journal import Journal


@pytest.fixture
def path(tmp_path):
    journal = Journal(tmp_path / "one.journal")
    journal.remember("key", [1, "é"])
    for line in ("first", "second"):
        journal.append(line)
    journal.close()
    return journal.path


def lines_of(path):
    journal = Journal(path)
    try:
        return [journal[index] for index in range(len(journal))]
    finally:
        journal.close()


def test_a_journal_cut_at_any_byte_is_mended(path):
    whole = path.read_bytes()
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        journal = Journal(path)
        journal.append("next")
        journal.close()
        records = whole[:size].count(b"\n") - 1
        assert journal.secrets == ({"key": [1, "é"]} if records > 0 else {})
        assert lines_of(path) == [*["first", "second"][: max(records - 1, 0)], "next"]


@pytest.mark.parametrize(
    ("old", "new", "why"), [(b"first", b"fixst", "damaged in the middle"), (b"journal 1", b"journal 2", "version")]
)
def test_a_journal_that_cannot_be_trusted_is_refused_and_left_alone(path, old, new, why):
    path.write_bytes(changed := path.read_bytes().replace(old, new))
    with pytest.raises(mc.StorageError, match=why):
        Journal(path)
    assert path.read_bytes() == changed


async def test_a_half_erased_journal_does_not_stand_in_the_way(nursery, tmp_path):
    club = Club(nursery, tmp_path)
    await club.stop(older := await club.host())
    (tmp_path / "Ann" / "journals" / "newer.journal").write_bytes(bytes(8192) + b"the rest\n")
    with pytest.raises(mc.StorageError, match="or had left it"):
        await club.open(mc.resume("newer", **club.local("Ann")))
    assert (await club.resume("Ann")).invite == older.invite


async def test_one_process_holds_a_journal_at_a_time(nursery, tmp_path):
    await Club(nursery, tmp_path).host()
    done = await trio.to_thread.run_sync(run, "peer", "--resume", "--bot", "--home", tmp_path / "Ann")
    assert done.returncode == 2 and "another process is already playing" in done.stderr


async def test_secrets_are_the_owners_alone_and_are_erased_at_the_end(nursery, tmp_path):
    club = Club(nursery, tmp_path)
    ann, bob = await club.table("Bob")
    home, vault = tmp_path / "Ann", ann._sitting.seat.vault
    secrets = [
        vault._values["signing key"],
        vault._values["tls"],
        f"{vault.locks(ann._sitting.seat.state.seating.members[0].locks).lock:x}",
    ]

    def holders():
        files = [path for path in home.rglob("*") if path.is_file()]
        return [path for path in files if any(secret in path.read_text().lower() for secret in secrets)]

    (journal,) = holders()
    if sys.platform != "win32":
        assert not any(path.stat().st_mode & 0o077 for path in (home, home / "identity.json", journal.parent, journal))
    await play_out(ann, bob)
    await club.stop(ann)
    assert not holders() and not list(journal.parent.iterdir())


@pytest.mark.parametrize("call", ["_write_all", "sync_file"])
async def test_nothing_is_sent_after_one_failed_write(nursery, tmp_path, monkeypatch, call):
    """Even if the disk recovers at once, and the program ignores the error."""
    club, owner = Club(nursery, tmp_path), Journal if call == "_write_all" else system

    def fail_once(*arguments):
        monkeypatch.undo()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ann = await club.host()
    await club.stop(ann)
    with pytest.raises(mc.StorageError, match="No space left"):
        async with mc.resume(**club.local("Ann")) as ann:
            bob = await club.join(ann, "Bob")
            await prompted(ann)
            await until(lambda: bob.digest == ann.digest)
            monkeypatch.setattr(owner, call, fail_once)
            with pytest.raises(mc.StorageError):
                await ann.play("knock")
            await trio.sleep(10)
    assert not bob._sitting.seat.referee.phase.lines and not bob.view.prompt
    await play_out(await club.resume("Ann"), bob)
