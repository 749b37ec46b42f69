"""Play goes on, within fixed bounds, whatever else arrives at the listener."""

import gc
from contextlib import suppress
from random import Random

import h11
import pytest
import trio
from loopback import PATIENCE, Club, connect, link, play_out, told, until

import mentalcards as mc
from mentalcards import language as lang
from mentalcards import limits
from mentalcards.links.pacing import MOST_HANDSHAKES, MOST_LINKS
from mentalcards.net.failures import BROKEN
from mentalcards.node.gossip import frames
from mentalcards.node.gossip.allowance import BURST, PER_SECOND


@pytest.fixture
def club(nursery, tmp_path):
    return Club(nursery, tmp_path)


async def is_dropped(stream):
    with trio.fail_after(PATIENCE), suppress(trio.BrokenResourceError):
        async for _ in stream:
            pass
    await trio.aclose_forcefully(stream)


async def test_200_idle_or_slow_connections_and_junk_leave_play_going(club, nursery):
    ann, dropped, random = await club.host(), [], Random(0)

    async def loiter(stream, slowly):
        if slowly:
            await stream.send_all(b"GET /link HTT")
        await is_dropped(stream)
        dropped.append(stream)

    async def flood():
        while True:
            with suppress(*BROKEN):
                async with await connect(ann) as stream:
                    await stream.send_all(random.randbytes(100_000))
            await trio.sleep(0.01)

    for number in range(200):
        nursery.start_soon(loiter, await connect(ann), number % 2)
    with trio.fail_after(9):  # Sooner than they would time out.
        await until(lambda: len(dropped) >= 200 - MOST_HANDSHAKES)
    nursery.start_soon(flood)
    await play_out(ann, await club.join(ann, "Bob"))


async def test_a_dropped_connection_frees_its_buffers_at_once(club):
    def held():
        return sum(type(each) is h11.Connection for each in gc.get_objects())

    ann = await club.host()
    gc.disable()
    try:
        before = held()
        for _ in range(50):
            stream = await connect(ann)
            await stream.send_all(b"not HTTP at all\r\n\r\n")
            await is_dropped(stream)
        assert held() - before < 5
    finally:
        gc.enable()


@pytest.mark.parametrize(
    "junk",
    ["\x7f\x00", "{" + "[" * 9999, '{"type":"join","command":"Quit"}', "x" * (2 * limits.LINE_BYTES)],
    ids=["bytes", "nesting", "join", "endless"],
)
async def test_junk_from_a_holder_of_the_invite_costs_it_the_link(club, junk):
    ann, bob = await club.table("Bob")
    wire = await link(ann)
    with suppress(*BROKEN):
        await wire.send([junk])
    await is_dropped(wire.stream)
    await play_out(ann, bob)


async def test_a_forged_line_drops_the_link_and_blames_nobody(club):
    ann, bob = await club.table("Bob")
    genuine = next(line for line in ann.transcript.read_text().splitlines() if ".01 Agree " in line)
    wire = await link(ann)
    await wire.send([genuine.replace("Agree", "Retry")])
    await is_dropped(wire.stream)
    await play_out(ann, bob)


async def test_spectators_cannot_lock_a_player_out(club):
    ann, bob = await club.table("Bob")
    await club.stop(bob)
    await told(ann, mc.Notice, "Bob is disconnected")
    wires = [await link(ann) for _ in range(MOST_LINKS)]
    with pytest.raises(mc.NetworkError, match="as many links as it can take"):
        await link(ann)
    bob = await club.resume("Bob")
    await told(ann, mc.Notice, "Bob is connected again")
    for wire in wires:
        await trio.aclose_forcefully(wire.stream)
    await play_out(ann, bob)


async def test_a_flood_of_frames_neither_queues_up_nor_buries_the_events(club):
    ann, bob = await club.table("Bob")
    wire, before = await link(ann), ann._runner.backlog.told
    await wire.send([frames.error_frame("confused_state", "info", "noise"), '{"type":"juggle"}'] * 5000 + ["junk"])
    await is_dropped(wire.stream)
    assert ann._runner.backlog.told - before < 20
    assert (await told(ann, mc.Seated)).player.name == "Ann"
    await play_out(ann, bob)


async def test_lines_from_the_future_are_bounded(club):
    ann, bob = await club.table("Bob")
    seat, wire = bob._sitting.seat, await link(ann)
    places = (lang.Position(step, 1, 0) for step in range(1000, 1300))
    lines = [
        seat.signer.sign(seat.state.version, seat.state.table, at, 1, bytes(32), [lang.BeginGame()]) for at in places
    ]
    await wire.send([*map(str, lines), "junk"])
    await is_dropped(wire.stream)
    assert 0 < len(ann._sitting.seat.referee._places.waiting) <= 64


async def test_chat_is_limited_by_the_sender_and_by_the_hearer(club):
    ann, bob = await club.table("Bob")
    began = trio.current_time()
    with pytest.raises(mc.Refusal, match="too many messages"):
        for number in range(10_000):
            await bob.say(f"chat {number}")
    await told(ann, mc.Chat, f"chat {number - 1}'")  # All that an honest peer sends is heard.
    await bob._runner.run(lambda: [bob._sitting.seat.say_aside(lang.Say("spam")) for _ in range(300)])
    await play_out(ann, bob)
    heard = ann.transcript.read_text().count(" Say ")
    assert BURST <= heard <= BURST + PER_SECOND * (trio.current_time() - began + 5) + 1
