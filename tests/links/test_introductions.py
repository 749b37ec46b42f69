"""Meeting at public relays or through a neighbour, and then talking directly."""

import json
import os
from contextlib import nullcontext

import pytest
from homes import NOSTR, OTHER_NOSTR, STUN, Homes, description
from switchboards import ONE, SECRET

from mentalcards import FormatError, NetworkError
from mentalcards.crypto.signatures import SigningKey
from mentalcards.language import Address, Position
from mentalcards.links import handshake
from mentalcards.links.addresses import Route
from mentalcards.links.carriers import webrtc
from mentalcards.links.carriers.orders import Open, Send
from mentalcards.links.invite import Invite
from mentalcards.links.meeting import introductions, standing_in
from mentalcards.node.snapshot import Snapshot, Whereabouts
from mentalcards.referee.lines.line import Line


@pytest.fixture
def air():
    return Homes()


def keys(end):
    return {feed.key for feed in end.feeds}


def opens(end, scheme):
    return [order for order in end.orders if isinstance(order, Open) and order.url.startswith(scheme)]


def test_a_public_relay_carries_four_events_and_no_play(air):
    guest = air.guest_of(host := air.home())
    air.until(lambda: host.feeds and guest.feeds, seconds=1)
    host.say("a line of play")
    air.run(300)
    assert guest.heard == ["a line of play"] and guest.links_made == len(opens(guest, "wss")) == 1
    assert len(air.events) == 4 and all(20_000 <= event["kind"] < 30_000 for *_, event in air.events)
    said = json.dumps([event for *_, event in air.events])
    assert not any(each.hex()[:12] in said for each in (SECRET, host.me.pin, host.key.public, guest.key.public))
    assert {order.servers for end in (host, guest) for order in opens(end, "webrtc")} == {((str(STUN), "", ""),)}


def test_with_no_direct_link_there_is_no_play_and_the_failed_step_is_named(air):
    guest = air.guest_of(host := air.home())
    air.walled.add(frozenset([host, guest]))
    air.until(lambda: guest.board.dialler.failure, seconds=25)
    assert "we met, but no direct link formed" in guest.board.dialler.failure
    assert "TURN" in guest.board.dialler.failure
    assert not host.links_made and not guest.links_made


def test_a_dialler_that_asks_for_play_at_a_public_relay_gets_none(air):
    host, rude = air.home(), air.home()
    rude.board.hubs[0].carries_play = True
    rude.board.dial(host.invite(ONE))
    air.run(12)
    assert any(sender is host for _, sender, *_ in air.events)
    assert not host.links_made and not rude.links_made


def test_a_relay_that_is_out_of_reach_or_a_host_that_is_gone_is_named(air):
    air.ends.remove(host := air.home())
    guest = air.guest_of(host)
    air.until(lambda: guest.board.dialler.failure, seconds=20)
    assert guest.board.dialler.failure.startswith("one.example: no answer (has the host's peer stopped")
    air.down.add(str(NOSTR.url))
    guest = air.guest_of(host)
    air.until(lambda: guest.board.dialler.failure == "one.example: refused", seconds=1)


@pytest.mark.parametrize(("refusal", "back_after"), [("blocked: not you", None), ("rate-limited: slow down", 60)])
def test_a_refusal_is_obeyed_and_another_relay_is_enough(air, refusal, back_after):
    air.refusals[str(NOSTR.url)] = refusal
    guest = air.guest_of(host := air.home(NOSTR, OTHER_NOSTR), NOSTR, OTHER_NOSTR)
    air.until(lambda: guest.feeds and host.feeds, seconds=1)
    for _ in range(11):
        guest.board.wake()
        air.run(5)
    assert len(opens(guest, str(NOSTR.url))) == 1
    assert sum(sender is guest and url == str(NOSTR.url) for _, sender, url, _ in air.events) == 1
    air.run(300)
    assert len(opens(guest, str(NOSTR.url))) == (2 if back_after else 1)


def test_a_wrong_clock_is_named(air):
    air.refusals[str(NOSTR.url)] = "invalid: ephemeral event expired"
    guest = air.guest_of(air.home())
    air.until(lambda: "is this device's clock right?" in (guest.board.dialler.failure or ""), seconds=1)


def test_a_player_who_stays_away_costs_the_relays_ever_less(air):
    guest = air.guest_of(host := air.home())
    air.until(lambda: guest.feeds)
    air.seat(host, guest)
    air.ends.remove(guest)
    air.run(900)
    assert sum(when > 600 for when, *_ in air.events) <= 20


def test_guests_are_introduced_by_the_host_and_spare_the_relays(air):
    host = air.home()
    bob, cyd = air.guest_of(host), air.guest_of(host)
    air.until(lambda: len(host.feeds) == 2)
    air.run(1)
    before = len(air.events)
    air.seat(host, bob, cyd)
    air.run(20)
    assert keys(bob) == {host.key.public, cyd.key.public} and len(bob.feeds) == len(cyd.feeds) == 2
    assert len(air.events) == before and not host.heard


def test_a_pair_that_cannot_link_does_not_turn_to_the_relays(air):
    host = air.home()
    bob, cyd = air.guest_of(host), air.guest_of(host)
    air.walled.add(frozenset([bob, cyd]))
    air.until(lambda: len(host.feeds) == 2)
    air.run(1)
    before = len(air.events)
    air.seat(host, bob, cyd)
    air.run(200)
    assert len(air.events) == before and keys(bob) == keys(cyd) == {host.key.public}


def test_pages_at_a_table_on_one_network_link_up_through_a_host_that_has_no_webrtc(air):
    host, pages = air.end(port=7), [air.end(schemes=("ws", "webrtc")) for _ in range(2)]
    for page in pages:
        page.board.dial(host.invite(port=7))
    air.until(lambda: len(host.feeds) == 2)
    for page, other in (pages, pages[::-1]):
        address = other.board.address([], asked=False, as_host=False)
        page.board.follow(Snapshot(to_dial={other.key.public: Whereabouts(address, page is pages[0])}))
    air.until(lambda: all(len(page.feeds) == 2 for page in pages), seconds=2)
    assert {order.servers for page in pages for order in opens(page, "webrtc")} == {()}


def test_peers_who_met_at_a_broker_move_to_a_direct_link(air):
    guest = air.guest_of(host := air.home(ONE, STUN), ONE, STUN)
    air.until(lambda: guest.feeds and host.feeds)
    air.seat(host, guest)
    air.run(8)
    before = len(air.published)
    host.say("direct")
    air.run(10)
    assert (guest.heard, len(air.published), len(guest.feeds), len(host.feeds)) == (["direct"], before, 1, 1)


@pytest.mark.parametrize(
    ("at", "also", "tried"), [("10.0.0.2", (), 1), ("10.0.0.2", (NOSTR,), 0), ("a.example", (), 0)]
)
def test_a_page_on_https_tries_a_plain_port_only_on_a_private_network_and_as_a_last_resort(air, at, also, tried):
    page = air.end(*also, schemes=("wss", "webrtc"))
    with nullcontext() if also or tried else pytest.raises(NetworkError, match="ask the host to add --internet"):
        page.board.dial(Invite(bytes(16), SECRET, (Route(at, 7), *also)))
    air.run(0.05)
    assert len(opens(page, "ws:")) == tried


def test_nobody_is_contacted_because_another_player_names_them(air):
    named = "meet/wss://elsewhere.example/", "stun:elsewhere.example:3478", "turn:a:b@elsewhere.example", "webrtc"
    guest = air.end(schemes=("ws", "wss", "webrtc"))
    guest.board.dial(air.end(port=7).invite(port=7))
    guest.board.follow(Snapshot(to_dial={b"key": Whereabouts(Address(bytes(16), named), True)}))
    air.run(30)
    assert [order.url for order in opens(guest, "")] == ["ws://host.example:7/link"]


class Outsider(handshake.OwnEnd):
    """It knows the pin and, like a relay, the table's topics. It lacks the secret."""

    def handshake(self, pin):
        return handshake.OwnEnd(bytes(16), self.door, self.key).handshake(pin)


def test_no_offer_is_answered_without_the_secret_or_a_true_signature(air):
    host = air.home()
    forger = air.guest_of(host)
    forger.key.sign = SigningKey(os.urandom(32)).sign
    air.guest_of(host, role=Outsider)
    air.run(20)
    assert opens(forger, "webrtc") and not opens(host, "webrtc")


def test_offers_that_lead_nowhere_are_bounded_and_closed(air):
    host = air.home(NOSTR)
    host.board.hubs[0]._limit.allows = lambda now: True
    for _ in range(introductions.MOST_ANSWERS + 4):
        air.walled.add(frozenset([host, air.guest_of(host)]))
    air.run(2)
    assert len(opens(host, "webrtc")) == introductions.MOST_ANSWERS + 4
    assert len(host.board.connections._held) == 1 + introductions.MOST_ANSWERS
    air.ends[:] = [host]
    air.run(30)
    assert len(host.board.connections._held) == 1


def test_a_driver_is_given_only_a_few_candidates_and_nothing_else_of_an_offer(air, monkeypatch):
    flood = [f"192.0.2.{number} 9 typ {kind}" for number in range(1, 9) for kind in ("host", "srflx", "relay")]
    odd = ["224.0.0.1 9 typ host", "router.example 9 typ host", "0.0.0.0 9 typ host", "192.0.2.99 0 typ host"]
    greet = handshake.Dialled.greet
    offer = description("0000", *odd, *flood) + "m=video 9 UDP/TLS/RTP/SAVPF 96\r\n"
    monkeypatch.setattr(handshake.Dialled, "greet", lambda link, **more: greet(link, offer=offer))
    air.guest_of(host := air.home())
    air.until(lambda: opens(host, "webrtc"))
    (given,) = [order.data for order in host.orders if isinstance(order, Send) and str(order.data).startswith("v=0")]
    assert given.count("a=candidate:") == given.count(" 192.0.2.") == 3 * webrtc.MOST_OF_A_TYPE
    assert "video" not in given and ".99 " not in given
    with pytest.raises(FormatError, match="lacks its ice-ufrag"):
        webrtc.plain_description("v=0")


def test_one_neighbour_cannot_fill_our_memory_with_what_is_meant_for_another(air):
    host = air.end(port=7)
    flooder, slow = air.end(), air.end()
    for guest in (flooder, slow):
        guest.board.dial(host.invite(port=7))
    air.until(lambda: len(host.feeds) == 2)
    air.ends.remove(slow)
    frame = {"type": "pass", "to": slow.me.box(slow.me.pin).hex(), "passed": False, "message": "AAAA" * 1500}
    flooder.say(*[json.dumps(frame, separators=(",", ":"))] * 500)
    for _ in range(40):
        while host.board.take_news():
            pass
        air.run(0.05)
    assert flooder.board.linked.delivered
    assert max(len(link.channel._unsent) for link in host.board.linked.feeds) < 30_000


def first_line(key):
    return str(Line(bytes(32), Position(0, 1, 0), 0, "BeginGame", bytes(32)).signed(key))


@pytest.fixture
def hostless(air):
    """A host that has gone, and a player whom it seated."""
    bob = air.guest_of(host := air.home())
    air.until(lambda: bob.feeds)
    air.seat(host, bob)
    air.ends.remove(host)
    return host, bob


def test_a_seated_player_answers_for_a_host_that_has_gone(air, hostless):
    host, bob = hostless
    newcomer = air.guest_of(host)
    air.until(lambda: keys(newcomer) == {bob.key.public}, seconds=5)
    bob.say(first_line(host.key))
    air.until(lambda: newcomer.heard, seconds=1)


def test_a_stand_in_cannot_lead_to_a_table_of_its_own(air, hostless):
    host, bob = hostless
    newcomer = air.guest_of(host)
    air.until(lambda: newcomer.feeds, seconds=5)
    bob.say(first_line(bob.key))
    air.until(lambda: not newcomer.feeds, seconds=1)
    assert not newcomer.heard


@pytest.mark.parametrize("last_is_reachable", [True, False])
def test_a_newcomer_who_cannot_reach_the_host_tries_every_player(air, last_is_reachable):
    host = air.home()
    guests = [air.guest_of(host) for _ in range(3)]
    air.until(lambda: len(host.feeds) == 3)
    air.seat(host, *guests)
    air.run(5)
    newcomer = air.guest_of(host)
    air.walled |= {frozenset([newcomer, each]) for each in (host, *guests[: 2 if last_is_reachable else 3])}
    air.until(lambda: newcomer.feeds or newcomer.board.dialler.failure, seconds=50)
    if last_is_reachable:
        assert keys(newcomer) == {guests[2].key.public}
    else:
        assert newcomer.board.dialler.failure.count("we met, but no direct link formed") == 1
        assert "no answer" not in newcomer.board.dialler.failure


def test_nor_can_it_vouch_for_itself(air, hostless):
    host, bob = hostless
    bob.board._me = bob.board._me._replace(voucher=standing_in.vouch(bob.me.door, bob.key.public))
    newcomer = air.guest_of(host)
    air.until(lambda: newcomer.board.dialler.failure, seconds=20)
    assert not newcomer.links_made
