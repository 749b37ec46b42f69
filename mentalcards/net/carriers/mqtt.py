"""One connection to an MQTT broker. paho-mqtt runs it in a thread, and every callback is passed to trio's."""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

import trio
from paho.mqtt import client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from mentalcards import system
from mentalcards.errors import NetworkError
from mentalcards.links.addresses import Broker
from mentalcards.links.carriers.orders import Open
from mentalcards.links.pacing import HANDSHAKE_SECONDS
from mentalcards.net.carriers.pipe import Pipe

_KEEPALIVE_SECONDS: Final = 10
_MOST_UNSENT: Final = 64
_PARTING_SECONDS: Final = 0.5


class MqttConnection:
    def __init__(self, order: Open, pipe: Pipe) -> None:
        self._url, self._topics, self._pipe = Broker.parse(order.url).url, order.topics, pipe
        self._token, self._over, self._why = trio.lowlevel.current_trio_token(), trio.Event(), ""
        self._published = self._written = 0
        self._client = client = paho.Client(
            CallbackAPIVersion.VERSION2,
            order.client_id,
            clean_session=True,
            transport="websockets" if self._url.scheme.startswith("ws") else "tcp",
            reconnect_on_failure=False,
        )
        client.connect_timeout = HANDSHAKE_SECONDS
        client.ws_set_options(self._url.path or "/")
        if order.username:
            client.username_pw_set(order.username, order.password or None)
        client.on_connect = lambda _client, _data, _flags, reason, _more: self._in_trio(self._connected, reason)
        client.on_subscribe = lambda _client, _data, _id, reasons, _more: self._in_trio(self._subscribed, reasons)
        client.on_message = lambda _client, _data, message: self._in_trio(pipe.received, message.payload)
        client.on_disconnect = lambda *_: self._in_trio(self._over.set)
        client.on_publish = self._count_written

    async def run(self) -> None:
        """Until the outbox is closed, or the connection is lost."""
        await trio.to_thread.run_sync(self._connect, abandon_on_cancel=True)
        self._client.loop_start()
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._publish, nursery.cancel_scope)
                await self._over.wait()
                nursery.cancel_scope.cancel()
        finally:
            self._client.disconnect()
            with trio.move_on_after(_PARTING_SECONDS, shield=True):
                await self._over.wait()
        if self._why:
            raise NetworkError(self._why)

    def _connect(self) -> None:
        if self._url.secure:
            self._client.tls_set_context(system.tls_client())
        self._client.connect(self._url.host, self._url.port, _KEEPALIVE_SECONDS)
        if isinstance(connection := self._client.socket(), socket.socket):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    async def _publish(self, done: trio.CancelScope) -> None:
        async for order in self._pipe.outbox:
            if self._published - self._written < _MOST_UNSENT:
                self._published += 1
                self._client.publish(order.topic, order.data, qos=0, retain=False)
        done.cancel()

    def _count_written(self, *_: object) -> None:
        self._written += 1

    def _connected(self, reason: ReasonCode) -> None:
        if reason.is_failure:
            self._refused(f"the broker says: {reason}; give its user name and password as USER:PASSWORD@HOST")
        else:
            self._client.subscribe([(topic, 0) for topic in self._topics])

    def _subscribed(self, reasons: list[ReasonCode]) -> None:
        if any(reason.is_failure for reason in reasons):
            self._refused("the broker does not let this user subscribe to mentalcards/#")
        else:
            self._pipe.opened()

    def _refused(self, why: str) -> None:
        self._why = why
        self._over.set()

    def _in_trio(self, job: Callable[..., None], *arguments: Any) -> None:
        """It waits, so a flood is held back at the socket, and never queues up here."""
        with suppress(trio.RunFinishedError):
            trio.from_thread.run_sync(partial(job, *arguments), trio_token=self._token)
