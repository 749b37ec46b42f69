"""No reader of events loses any without being told."""

import mentalcards as mc
from mentalcards.peer.backlog import Backlog


def tell(backlog, count):
    for _ in range(count):
        backlog.add(mc.Notice(str(backlog.told)))


def read_all(backlog, bookmark):
    texts = []
    while bookmark.read < backlog.told:
        texts.append(backlog.next(bookmark).text)
    return texts


def test_all_that_a_latecomer_caught_up_on_is_kept():
    tell(backlog := Backlog(), 10_000)
    backlog.open()
    tell(backlog, 100)
    with backlog.bookmark() as bookmark:
        assert read_all(backlog, bookmark) == list(map(str, range(10_100)))


def test_a_slow_reader_misses_nothing_and_a_late_one_is_told_what_it_missed():
    (backlog := Backlog()).open()
    with backlog.bookmark() as slow:
        tell(backlog, 5000)
        assert read_all(backlog, slow) == list(map(str, range(5000)))
    tell(backlog, 1)
    with backlog.bookmark() as late:
        notice, first, *rest = read_all(backlog, late)
    assert notice.startswith("905 events are left out") and first == "905" and len(rest) == 4095
