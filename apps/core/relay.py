"""Keeps viewers up to date: one subscription per process, one snapshot per change.

A change is announced after its commit. Each web process then reads the feed once and sends the
same text to all of its viewers. Feeds are also polled, so a lost announcement only delays.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from apps.core.refusals import NotFound, Unavailable
from apps.core.server import threads
from apps.core.server.asgi_middleware import Receive, Scope, Send
from apps.core.server.connections import SEND_NOW
from apps.core.server.sockets import Socket

logger = logging.getLogger(__name__)

GROUP = "changes"
COALESCE_SECONDS = 0.5
POLL_SECONDS = 2
# Moves get a turn on the event loop between batches of this many viewers.
SENDS_PER_TURN = 128


@dataclass(frozen=True)
class Snapshot:
    version: int
    text: str
    # The ids of the users who may see it; None for everyone.
    audience: frozenset[int] | None = None
    sends_per_turn: int = field(default=SENDS_PER_TURN, kw_only=True)


def with_field(text: str, name: str, value: str) -> str:
    """Adds a field to an object without writing the rest of it again. Both are JSON."""
    return f'{text[:-1]},"{name}":{value}}}'


class Feed(ABC):
    """Something to watch. Equal feeds are read once. Both readers raise `NotFound` once it goes."""

    @property
    @abstractmethod
    def topic(self) -> str: ...

    @abstractmethod
    def version(self) -> int: ...

    @abstractmethod
    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        """None if it is still at that version."""

    def seconds_to_next_look(self) -> float:
        """How long it may go unread, if no change is announced."""
        return POLL_SECONDS


class Viewer(Socket):
    """A socket that only listens. `admit` sets these."""

    feed: Feed
    version_at_entry: int
    user_id: int | None = None

    async def opened(self) -> None:
        self.send_now = self.scope.get("extensions", {}).get(SEND_NOW, lambda text: False)
        self.broadcaster = relay.broadcaster_for(self.feed)
        self.broadcaster.viewers.add(self)
        await self.show_latest()

    def closed(self) -> None:
        relay.leave(self)

    def text_of(self, snapshot: Snapshot) -> str:
        return snapshot.text

    async def show_latest(self) -> None:
        if self.broadcaster.latest and self.broadcaster.latest.version >= self.version_at_entry:
            await self.show(self.broadcaster.latest)
        else:
            self.broadcaster.changed.set()

    def may_see(self, snapshot: Snapshot) -> bool:
        return snapshot.audience is None or self.user_id in snapshot.audience

    async def show(self, snapshot: Snapshot) -> None:
        if self.may_see(snapshot):
            await self.send_unless_closed(self.text_of(snapshot))
        else:
            await self.dismiss()

    async def send_unless_closed(self, text: str) -> None:
        # RuntimeError: the server has begun to close this socket.
        with suppress(OSError, RuntimeError):
            await self.base_send({"type": "websocket.send", "text": text})

    async def dismiss(self) -> None:
        with suppress(OSError, RuntimeError):
            await self.base_send({"type": "websocket.close", "code": 1008})


class Broadcaster:
    """The viewers of one feed in this process."""

    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.viewers: set[Viewer] = set()
        self.latest: Snapshot | None = None
        self.changed = asyncio.Event()
        self.task = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.feed.seconds_to_next_look()):
                    await self.changed.wait()
            self.changed.clear()
            try:
                known = self.latest.version if self.latest else None
                if snapshot := await threads.FEEDS.run(self.feed.snapshot, known):
                    await self._broadcast(snapshot)
                    await asyncio.sleep(min(COALESCE_SECONDS, self.feed.seconds_to_next_look()))
            except NotFound:
                for viewer in list(self.viewers):
                    await viewer.dismiss()
            except Unavailable:
                logger.warning("A feed waits for the database")
            except Exception:
                logger.exception("A feed could not be read")

    async def _broadcast(self, snapshot: Snapshot) -> None:
        # No send waits: the server drops a viewer whose buffer fills (see `connections.py`).
        self.latest = snapshot
        for count, viewer in enumerate(list(self.viewers), 1):
            if not viewer.may_see(snapshot):
                await viewer.dismiss()
            elif not viewer.send_now(text := viewer.text_of(snapshot)):
                await viewer.send_unless_closed(text)
            if count % snapshot.sends_per_turn == 0:
                await asyncio.sleep(0)


class Relay:
    def __init__(self) -> None:
        self.broadcasters: defaultdict[str, dict[Feed, Broadcaster]] = defaultdict(dict)
        self.listeners: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
        self.loop: asyncio.AbstractEventLoop | None = None

    def announce(self, topic: str) -> None:
        """Tells every web process, once the current transaction commits."""
        transaction.on_commit(lambda: self._hand_to_loop(topic))

    def listen(self, topic: str, listener: Callable[[], None]) -> None:
        """The listener is called on the event loop, at least once for each announcement."""
        self.listeners[topic].add(listener)

    def stop_listening(self, topic: str, listener: Callable[[], None]) -> None:
        self.listeners[topic].discard(listener)
        if not self.listeners[topic]:
            del self.listeners[topic]

    def broadcaster_for(self, feed: Feed) -> Broadcaster:
        broadcasters = self.broadcasters[feed.topic]
        if feed not in broadcasters:
            broadcasters[feed] = Broadcaster(feed)
        return broadcasters[feed]

    def leave(self, viewer: Viewer) -> None:
        broadcasters = self.broadcasters[viewer.feed.topic]
        if broadcaster := broadcasters.get(viewer.feed):
            broadcaster.viewers.discard(viewer)
            if not broadcaster.viewers:
                broadcasters.pop(viewer.feed).task.cancel()
        if not broadcasters:
            del self.broadcasters[viewer.feed.topic]

    async def lifespan(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        self.loop = asyncio.get_running_loop()
        listening = asyncio.create_task(self._receive())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        self.loop = None
        listening.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def _hand_to_loop(self, topic: str) -> None:
        if self.loop:
            if topic in self.listeners:  # So they hear before the reply that made the change.
                self.loop.call_soon_threadsafe(self._notify, topic)
            # The in-memory layer wakes its readers only from their own loop.
            asyncio.run_coroutine_threadsafe(self._publish(topic), self.loop)
        else:
            async_to_sync(self._publish)(topic)

    async def _publish(self, topic: str) -> None:
        layer: Any = get_channel_layer()
        try:
            async with asyncio.timeout(1):
                await layer.group_send(GROUP, {"type": "changed", "topic": topic})
        except (RedisError, OSError):
            self._notify(topic)

    async def _receive(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(GROUP, channel)
                while True:
                    self._notify((await layer.receive(channel))["topic"])
            except (RedisError, OSError) as error:
                logger.warning("Redis is away; boards are polled: %s", error)
                await asyncio.sleep(POLL_SECONDS)

    def _notify(self, topic: str) -> None:
        for broadcaster in self.broadcasters.get(topic, {}).values():
            broadcaster.changed.set()
        for listener in list(self.listeners.get(topic, ())):
            listener()


relay = Relay()
