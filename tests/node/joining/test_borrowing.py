"""A latecomer to a long game sits down first, and checks the earlier deals afterwards."""

import json
from dataclasses import replace

import pytest
from evenings import Evening
from simulation.machine import file_of
from simulation.memory import remembering

import mentalcards as mc
from mentalcards import language as lang
from mentalcards.node.gossip.feed import LENT_LINES
from mentalcards.node.gossip.frames import Frame, write_frame
from mentalcards.node.joining import applications, borrowing
from mentalcards.node.journal.schema import restore, store
from mentalcards.referee import legality
from mentalcards.referee.lines.line import Line
from mentalcards.referee.seating.vouching import state_hash
from mentalcards.testing import MemoryTable

DEALS = 8


@pytest.fixture(scope="module", autouse=True)
def _each_proof_is_checked_once():
    with remembering():
        yield


@pytest.fixture
def slow_check(monkeypatch):
    """Nothing is checked until something waits for it, and then over many ticks."""
    monkeypatch.setattr(borrowing, "_LINES_BESIDE_FETCHING", 0)
    monkeypatch.setattr(borrowing, "_LINES_BESIDE_PLAY", 0)
    monkeypatch.setattr(borrowing, "_LINES_IN_A_HURRY", 16)


def late_evening(tell=lambda text: text):
    """Whatever the sponsor sends to the latecomer passes through `tell`."""
    world = Evening(2, latecomers={2: 10**6})
    world.scenario.edges.append((0, 2))
    world.until(lambda: world.machines[0].seat.state.series.deals_finished >= DEALS, within=1000)
    late = world.machines[2]
    receive = late.receive
    late.receive = lambda feed, text: receive(feed, tell(text))
    world._boot(late)
    return world, late


def seated(world, late):
    world.until(lambda: late.node.has_table and late.seat.me is not None)
    return world


def end(world, late):
    world.act(0, lambda sitting: sitting.seat.require_chair().propose(lang.EndGame()))
    world.until(lambda: world.heard(mc.Outcome, 2))
    return world.heard(mc.Outcome, 2)[0]


def in_recaps(change):
    def tell(text):
        if '"type":"recap"' not in text:
            return text
        frame = json.loads(text)
        return json.dumps({**frame, **change(frame, restore(frame["advance"]))})

    return tell


def with_advance(**changes):
    return in_recaps(lambda frame, advance: {"advance": store(advance._replace(**changes))})


def forge(text):
    """Spoils the signatures of one early step."""
    return text[:-2] + ("00" if text[-2:] != "00" else "01") if text.startswith("mc2 A.") else text


def own_play(late):
    return [line for line in map(Line.parse, late.disk.lines) if line.seat == 2 and line.at.round]


def test_a_latecomer_plays_before_it_has_checked_and_says_complete_only_afterwards(slow_check):
    world, late = late_evening()
    seated(world, late).until(lambda: sum(len(each.scores) == 3 for each in world.heard(mc.DealEnded)) == 3)
    assert own_play(late) and late.node._archive.borrowing.share_checked == 0
    assert not late.node._archive.outbox.offers, "what rests on unchecked deals is neither recapped nor lent on"
    assert end(world, late).status == "complete" and not late.node._archive.borrowing.is_unchecked
    assert late.transcript.lines == world.machines[0].transcript.lines
    assert mc.audit_transcript(late.transcript_bytes, [late.seat.state.game]).verdict == "fair"


def test_what_has_been_checked_is_recapped_and_lent_on():
    world, late = late_evening()
    seated(world, late).until(lambda: not late.node._archive.borrowing.is_unchecked)
    ours, theirs = (each.node._archive.outbox.offers for each in (late, world.machines[0]))
    assert len(ours) >= DEALS - 3 and {json.loads(each.frame)["lines"] for each in ours.values()} <= {
        each.lines for each in theirs.values()
    }


@pytest.mark.parametrize("lie", [{"seconds": 9999}, {"deals_finished": 1}], ids=str)
def test_a_false_state_neither_seats_the_latecomer_nor_has_it_blame_anyone(slow_check, lie):
    world, late = late_evening(with_advance(**lie))
    world.until(lambda: world.heard(mc.Outcome, 2))
    (outcome,) = world.heard(mc.Outcome, 2)
    assert (outcome.status, outcome.culprit) == ("abandoned", None) and "false account" in outcome.reason
    assert not own_play(late)


def test_a_latecomer_to_whom_nobody_vouched_signs_nothing_until_it_has_checked(slow_check, monkeypatch):
    monkeypatch.setattr(applications, "vouched", lambda state, joins: joins)
    world, late = late_evening()
    seated(world, late)
    assert late.node._archive.borrowing.is_unchecked and not own_play(late)
    world.until(lambda: own_play(late))
    assert not late.node._archive.borrowing.is_unchecked


def test_a_forged_line_in_a_lent_deal_is_found_before_any_verdict(slow_check):
    world, late = late_evening(forge)
    outcome = end(seated(world, late), late)
    assert outcome.status == "abandoned" and "false account" in outcome.reason


def test_false_deals_are_found_though_their_sponsor_never_says_that_it_has_sent_all():
    world, _ = late_evening(lambda text: write_frame("links", seats=[]) if '"synced"' in text else forge(text))
    world.until(lambda: world.heard(mc.Outcome, 2), within=20)
    assert "false account" in world.heard(mc.Outcome, 2)[0].reason


def test_a_latecomer_whose_seat_rested_on_false_deals_does_not_resume_to_sign_again(slow_check):
    world, late = late_evening(forge)
    seated(world, late).until(lambda: own_play(late))
    late.boot(world.now)
    with pytest.raises(mc.StorageError, match="signing twice"):
        late.recover()


def test_a_latecomer_who_resumes_before_it_has_checked_checks_first(slow_check):
    world, late = late_evening()
    seated(world, late).until(lambda: own_play(late))
    late.boot(world.now)
    late.recover()
    assert late.seat.me == 2 and late.seat.state.checked["shuffle_proofs"] >= 2 * DEALS
    assert not late.node._archive.borrowing.is_unchecked


def test_a_transcript_in_a_false_order_is_found(slow_check):
    world, late = late_evening(in_recaps(lambda frame, _: {"transcript": frame["transcript"][::-1]}))
    assert "false account" in end(seated(world, late), late).reason


def test_a_recap_that_does_not_follow_from_our_history_is_checked_at_once(slow_check):
    world, late = late_evening(with_advance(position=lang.Position(0, 1, 0)))
    seated(world, late)
    assert not late.node._archive.borrowing.is_unchecked and late.seat.state.series.deals_finished >= DEALS


def test_a_sponsor_who_vouches_for_a_false_state_is_convicted(monkeypatch):
    monkeypatch.setattr(applications, "vouched", lambda state, join: replace(join, upon=bytes(32)))
    monkeypatch.setattr(legality, "state_hash", lambda state: bytes(32))
    world, late = late_evening()
    seated(world, late).until(lambda: own_play(late))
    world.after(1)
    monkeypatch.undo()
    audit = mc.audit_transcript(file_of(late.transcript.lines), [late.seat.state.game])
    assert (audit.verdict, audit.culprit.seat, audit.code) == ("cheating", 0, "illegal_command.false_state")


@pytest.fixture(scope="module")
def state():
    table = MemoryTable("holdem", 3, deals=3)
    table.play(table.asked[0], "fold")
    table.play(table.asked[0], "fold")
    return table.seats["Ann"].state.between_deals()


def changed(state, name, value):
    twin = state.between_deals()
    setattr(twin._holder_of(name), name, value)
    return twin


def test_the_hash_covers_all_that_a_recap_can_change_or_hide(state):
    ann, bob = state.seating.members[0], state.seating.members[1]
    changes = {
        "standings": {**state.seating.standings, 0: 1},
        "deals_finished": 7,
        "seconds": 7,
        "steps_to_carry": 1,
        "returned": frozenset({1}),
        "requests": {1: 1},
        "memory": dict(reversed(state.series.memory.items())),
        "table": bytes(32),
        "attempt": 3,
        "terms": state.terms.modified(None, (("timeout", "77"),)),
        "seated": (0, 1),
        "voters": (0, 1),
        "out": {1: "absent"},
        "first_seats": {2: 1},
        "last_deal_played": True,
    }
    others = [changed(state, name, value) for name, value in changes.items()]
    others += [
        changed(state, "members", {**state.seating.members, 0: replace(ann, **{name: getattr(bob, name)})})
        for name in ("player", "key", "locks")
    ]
    others.append(state.advanced(state.advance_from(state)._replace(next_card=1)))
    assert len({state_hash(each) for each in (state, *others)} - {None}) == len(others) + 1


@pytest.mark.parametrize("kept", [{1, 2}, 0.5, object(), "\ud800"], ids=lambda kept: type(kept).__name__)
def test_a_memory_with_no_one_spelling_has_no_hash(state, kept):
    assert state_hash(changed(state, "memory", {"kept": kept})) is None


@pytest.mark.parametrize(
    "change",
    [
        {"lines": LENT_LINES + 1},
        {"transcript": [5]},
        {"transcript": [-1]},
        {"advance": ["Nothing"]},
        {"advance": ["list"]},
        {"history": b"short"},
        {"position": lang.Position("1", 1, 0)},
        {"standings": {0: "1"}},
        {"seconds": 2**64},
        {"memory": []},
    ],
    ids=str,
)
def test_a_malformed_recap_is_refused(state, change):
    advance = state.advance_from(state)
    fields = {"lines": 2, "transcript": [0, 1], "advance": store(advance)}
    assert borrowing.Loan.read(Frame(write_frame("recap", **fields))).advance == advance
    fields |= change if change.keys() <= fields.keys() else {"advance": store(advance._replace(**change))}
    with pytest.raises(mc.FormatError):
        borrowing.Loan.read(Frame(write_frame("recap", **fields)))
