"""A race's socket. Each process reads a race once for all its viewers, and sends them one text."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from apps.accounts import socket_sessions
from apps.accounts.players import Player, player_of_socket
from apps.accounts.socket_sessions import SocketSession
from apps.core import clock
from apps.core.refusals import NotFound, Refusal, Unavailable
from apps.core.relay import POLL_SECONDS, Feed, Snapshot, Viewer
from apps.core.server import threads
from apps.core.web.bodies import parse_body
from apps.leagues.models import Membership
from apps.play.replies import attempt_document
from apps.races import changes, progress, scenes
from apps.races.documents import shared_document, timestamp
from apps.races.models import Race, State, stored_race
from apps.races.scenes import RacersGame, Scene

# How often a running round's scores are read. A move announces nothing, and so costs no more.
SCORES_EVERY_SECONDS = 0.4
# Even if the state's end has come and gone, as while the database is away.
SHORTEST_WAIT_SECONDS = 0.02

_json = partial(json.dumps, separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class RaceSnapshot(Snapshot):
    scene: Scene
    # By the name of the racer whose cards they show.
    watchers_texts: dict[str, str] = field(default_factory=dict)

    @cached_property
    def games_by_user(self) -> dict[int | None, RacersGame]:
        games = self.scene.games
        people = (each for each in self.scene.standings if each.user_id and each.racer_id in games)
        return {each.user_id: games[each.racer_id] for each in people}

    def lets_watch(self, user_id: int | None) -> bool:
        race, own = self.scene.race, self.games_by_user.get(user_id)
        return race.allows_watching and own is not None and own.done

    def text_watching(self, name: str) -> str:
        if name not in self.watchers_texts:
            racers = (each.racer_id for each in self.scene.standings if each.name == name)
            game = self.scene.games.get(next(racers, 0))
            if game is None or game.position is None:
                return self.text
            watched = {"player": name, "view": game.position.view()}
            self.watchers_texts[name] = _with(self.text, "watched", watched)
        return self.watchers_texts[name]


@dataclass(unsafe_hash=True)
class RaceFeed(Feed):
    race_id: UUID
    scene: Scene | None = field(default=None, compare=False)
    looked_at: float = field(default=0, compare=False)

    @property
    def topic(self) -> str:
        return changes.topic_of(self.race_id)

    def version(self) -> int:
        return scenes.version_of(progress.advance(stored_race(self.race_id)))

    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        self.looked_at = clock.now().timestamp()
        race = progress.advance(stored_race(self.race_id))
        self.scene = scene = scenes.scene_of(race, self.scene)
        if (version := scene.version) == unless_version:
            return None
        text = _json(shared_document(scene))
        return RaceSnapshot(version, text, _audience(scene.race), scene=scene)

    def seconds_to_next_look(self) -> float:
        """It is read just as each state ends, so that all processes deal at the same moment."""
        race, now = self.scene.race if self.scene else None, clock.now().timestamp()
        is_running = race and race.state == State.RUNNING
        every = SCORES_EVERY_SECONDS if is_running else POLL_SECONDS
        look_at = min(self.looked_at, now) + every
        if race and race.ends_at and race.ends_at.timestamp() > self.looked_at:
            look_at = min(look_at, race.ends_at.timestamp())
        return max(SHORTEST_WAIT_SECONDS, look_at - now)


class RaceSocket(Viewer):
    feed: RaceFeed
    # The attempt whose cards this socket has been sent.
    dealt: UUID | None = None
    watched: str | None = None
    session: SocketSession | None = None

    async def admit(self, **route: Any) -> None:
        self.feed = RaceFeed(route["id"])
        player = await threads.FEEDS.run(self._enter)
        if player.user_id:
            self.doubted = asyncio.Event()
            self.session = SocketSession(self.scope, player, threads.FEEDS, self.doubted.set)
            self.checking = asyncio.create_task(self._keep_checking(self.session))

    async def received(self, body: bytes) -> None:
        # Anything else is ignored, since clients may send what they like to keep a link alive.
        with suppress(Refusal):
            message = parse_body(body)
            if type(ping := message.get("ping")) is int:
                await self.send_text(_json({"pong": ping, "now": timestamp(clock.now())}))
                if self._is_host_unseen():
                    self.doubted.set()
            if isinstance(name := message.get("watch", False), str | None):
                self.watched = name
                await self.show_latest()

    def closed(self) -> None:
        if self.session:
            self.checking.cancel()
            self.session.close()
        super().closed()

    def text_of(self, snapshot: Snapshot) -> str:
        assert isinstance(snapshot, RaceSnapshot)
        is_watching = self.watched and snapshot.lets_watch(self.user_id)
        text = snapshot.text_watching(self.watched or "") if is_watching else snapshot.text
        own = snapshot.games_by_user.get(self.user_id)
        is_running = snapshot.scene.race.state == State.RUNNING
        if is_running and own and own.position and own.attempt.pk != self.dealt:
            self.dealt = own.attempt.pk
            return _with(text, "deal", attempt_document(own.attempt))
        return text

    def _enter(self) -> Player:
        player = player_of_socket(self.scope)
        self.user_id = player.user_id
        race = progress.current(self.feed.race_id, self.user_id)
        self.version_at_entry, self.seen_at = scenes.version_of(race), clock.now()
        return player

    def _is_host_unseen(self) -> bool:
        latest = self.broadcaster.latest
        is_host = isinstance(latest, RaceSnapshot) and latest.scene.race.host_id == self.user_id
        is_due = self.seen_at + progress.HOST_NOTED_EVERY <= clock.now()
        return bool(self.user_id) and is_host and is_due

    async def _keep_checking(self, session: SocketSession) -> None:
        """Closes the socket at a sign-out, and notes that a host is still here."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.doubted.wait(), socket_sessions.RECHECK_SECONDS)
            self.doubted.clear()
            with suppress(Unavailable, NotFound):
                if not await session.is_current():
                    return await self.dismiss()
                if self._is_host_unseen():
                    self.seen_at = clock.now()
                    await threads.FEEDS.run(progress.current, self.feed.race_id, self.user_id)


def _audience(race: Race) -> frozenset[int] | None:
    if race.league_id is None:
        return None
    members = Membership.objects.filter(league=race.league_id, user__is_active=True)
    return frozenset(members.values_list("user", flat=True))


def _with(text: str, name: str, value: object) -> str:
    """Adds a field to a JSON object, without writing the rest of it again."""
    return f'{text[:-1]},"{name}":{_json(value)}}}'
