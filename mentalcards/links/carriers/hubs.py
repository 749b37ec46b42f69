"""Hubs of one kind, as one carrier. Everything is sent to all of them, so any one that is honest is enough."""

import math
import secrets
from collections import deque
from typing import Final

from mentalcards.links.addresses import OWN_URL, Broker
from mentalcards.links.carriers.base import Carrier, Connection, Connections
from mentalcards.links.carriers.orders import bundle
from mentalcards.links.pacing import HANDSHAKE_SECONDS, Redial

_EVERYONE: Final = "all"
_SMALL_BYTES: Final = 2048
_TABLE_TO_PEER: Final = 2.5
"""Hosted brokers also limit an account, which all at a table share, to this many times what one client may send."""
_BURST_SECONDS: Final = 10.0


class Client:
    """Our place at one hub. As it stands it speaks to a program's own carrier, which needs no protocol."""

    rate = math.inf
    """The messages that we may send in a second."""

    carries_play = True

    def __init__(self, name: str = "the program's own carrier") -> None:
        self.name, self.redial = name, Redial(sparing=not self.carries_play)
        self.connection: Connection | None = None

    @property
    def is_up(self) -> bool:
        return bool(self.connection and self.connection.is_open)

    def connect(self, connections: Connections, hubs: "Hubs") -> Connection:
        return connections.add(hubs, OWN_URL)

    def keep_up(self, connection: Connection, now: float) -> None:
        """For a protocol that has something to say of its own."""

    def publish(self, connection: Connection, topic: str, message: bytes) -> None:
        connection.send(message, topic)


class BrokerClient(Client):
    def __init__(self, broker: Broker) -> None:
        super().__init__(str(broker))
        self._broker, self.rate = broker, broker.rate

    def connect(self, connections: Connections, hubs: "Hubs") -> Connection:
        # A client ID that others could guess would let them throw us off the broker.
        id, user, password = secrets.token_hex(11), self._broker.username, self._broker.password
        return connections.add(hubs, self.name, topics=hubs.topics, client_id=id, username=user, password=password)


class Hubs(Carrier):
    def __init__(self, kind: str, clients: list[Client], connections: Connections, table: str, box: bytes) -> None:
        self.kind, self._clients, self._connections = kind, clients, connections
        self.carries_play = clients[0].carries_play
        self._root = f"mentalcards/{table}/"
        self.topics = self._root + _EVERYONE, self._root + box.hex()
        self._posted: dict[bytes, list[bytes]] = {}
        self._queue: deque[tuple[str, bytes]] = deque()
        self._limit = _RateLimit(min(client.rate for client in clients))

    @property
    def is_up(self) -> bool:
        return any(client.is_up for client in self._clients)

    @property
    def names(self) -> str:
        return " or ".join(client.name for client in self._clients)

    @property
    def trouble(self) -> str:
        """Why each is out of reach, once all of them are."""
        if not all(client.redial.trouble for client in self._clients):
            return ""
        return "; nor at ".join(f"{client.name}: {client.redial.trouble}" for client in self._clients)

    def wake(self) -> None:
        for client in self._clients:
            client.redial.wake()

    def keep_up(self, now: float, timeout: float, peers: int) -> None:
        """`peers` is how many are likely to be sending here."""
        self._limit.share_among(peers)
        for client in self._clients:
            connection, redial = client.connection, client.redial
            if connection and connection.is_open:
                client.keep_up(connection, now)
            if client.is_up:
                redial.worked()
            elif connection and now > redial.began + HANDSHAKE_SECONDS:
                connection.close("no answer")
            if connection and connection.ended:
                client.connection = None
                redial.failed(connection.ended, now, timeout)
            elif not connection and redial.begin(now):
                client.connection = client.connect(self._connections, self)

    def is_ready(self, now: float) -> bool:
        return self.is_up and not self._queue and self._limit.allows(now)

    def post(self, box: bytes, packets: list[bytes]) -> None:
        if packets and self.is_up:
            self._posted.setdefault(box, []).extend(packets)

    def send(self, now: float) -> None:
        if self._posted and self.is_ready(now):
            self._queue += self._messages()
        while self._queue and self._limit.allows(now):
            self._limit.spend(now)
            self._publish(*self._queue.popleft())

    def hang_up(self) -> None:
        for topic, message in self._messages():
            self._publish(topic, message)
        for client in self._clients:
            if client.connection:
                client.connection.close()

    def _messages(self) -> list[tuple[str, bytes]]:
        """Small packets for several boxes share one message that all receive, since hubs count messages."""
        posted, self._posted = self._posted, {}
        small = {box for box, packets in posted.items() if sum(map(len, packets)) < _SMALL_BYTES}
        topics: dict[str, list[bytes]] = {}
        for box, packets in posted.items():
            to_all = not box or (box in small and len(small) > 1)
            topics.setdefault(_EVERYONE if to_all else box.hex(), []).extend(packets)
        return [(self._root + topic, message) for topic, packets in topics.items() for message in bundle(packets)]

    def _publish(self, topic: str, message: bytes) -> None:
        for client in self._clients:
            if client.connection and client.is_up:
                client.publish(client.connection, topic, message)


class _RateLimit:
    """At most `rate` messages in any one second, and over longer times no more than our share of the table's."""

    def __init__(self, rate: float) -> None:
        self._rate = self._share = rate
        self._last_second: deque[float] = deque()
        self._paid_off = -math.inf
        """When all that we have sent will have been earned."""

    def share_among(self, peers: int) -> None:
        self._share = self._rate * _TABLE_TO_PEER / peers

    def allows(self, now: float) -> bool:
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        return len(self._last_second) < self._rate and self._paid_off < now + _BURST_SECONDS

    def spend(self, now: float) -> None:
        self._last_second.append(now)
        self._paid_off = max(self._paid_off, now) + 1 / self._share
