"""A race's socket. Each process reads a race once for all its viewers, and sends them one text."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import uniform
from typing import Any
from urllib.parse import parse_qs
from uuid import UUID

from apps.accounts.players import Player, player_of_socket
from apps.accounts.socket_sessions import WatchedSession
from apps.core import clock
from apps.core.refusals import NotFound, Refusal
from apps.core.relay import POLL_SECONDS, Feed, Snapshot, Viewer, with_field
from apps.core.server import threads
from apps.core.web.bodies import parse_body
from apps.leagues.models import Membership
from apps.play.replies import attempt_document
from apps.races import changes, progress, scenes
from apps.races.documents import shared_document, timestamp
from apps.races.models import MAX_RACERS, Race, State, stored_race
from apps.races.scenes import RacersGame, Scene

# How often a running round's scores are read. A move announces nothing, and so costs no more.
# Each wait is up to half as long again, so that races which began together are not read together.
SCORES_EVERY_SECONDS = 0.4
# Even if the state's end has come and gone, as while the database is away.
SHORTEST_WAIT_SECONDS = 0.02
# While a round runs, its viewers' moves must get many turns within a broadcast.
SCORES_PER_TURN = 8

_json = partial(json.dumps, separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class RaceSnapshot(Snapshot):
    scene: Scene
    # A tenth of the size, for a viewer who has all the rest.
    scores_text: str
    # By the name of the racer whose cards they show.
    watched_texts: dict[str, str] = field(default_factory=dict)

    @cached_property
    def games_by_user(self) -> dict[int | None, RacersGame]:
        games = self.scene.games
        people = (each for each in self.scene.standings if each.user_id and each.racer_id in games)
        return {each.user_id: games[each.racer_id] for each in people}

    def watched_text(self, name: str) -> str | None:
        if name not in self.watched_texts:
            racers = (each.racer_id for each in self.scene.standings if each.name == name)
            game = self.scene.games.get(next(racers, 0))
            if game is None or game.playthrough is None:
                return None
            view = game.playthrough.position.view()
            self.watched_texts[name] = _json({"player": name, "view": view})
        return self.watched_texts[name]


@dataclass(unsafe_hash=True)
class RaceFeed(Feed):
    race_id: UUID
    scene: Scene | None = field(default=None, compare=False)
    looked_at: float = field(default=0, compare=False)
    slowness: float = field(default=1, compare=False)

    @property
    def topic(self) -> str:
        return changes.topic_of(self.race_id)

    def version(self) -> int:
        return self._read().version

    def snapshot(self, unless_version: int | None) -> Snapshot | None:
        self.looked_at, self.slowness = clock.now().timestamp(), uniform(1, 1.5)
        before, scene = self.scene, self._read()
        self.scene = scene
        if (version := scene.version) == unless_version:
            return None
        document = shared_document(scene)
        scores = [[each["score"], each["cards_left"], each["done"]] for each in document["players"]]
        brief = _json({"version": version, "scores": scores})
        # A new state goes to all at once, so that nobody's first move delays another's cards.
        is_new_state = before is None or before.race.state != scene.race.state
        return RaceSnapshot(
            version,
            _json(document),
            _audience(scene.race),
            scene=scene,
            scores_text=brief,
            sends_per_turn=MAX_RACERS if is_new_state else SCORES_PER_TURN,
        )

    def seconds_to_next_look(self) -> float:
        """It is read just as each state ends, so that all processes deal at the same moment."""
        race, now = self.scene.race if self.scene else None, clock.now().timestamp()
        is_running = race and race.state == State.RUNNING
        every = SCORES_EVERY_SECONDS * self.slowness if is_running else POLL_SECONDS
        look_at = min(self.looked_at, now) + every
        if race and race.ends_at and race.ends_at.timestamp() > self.looked_at:
            look_at = min(look_at, race.ends_at.timestamp())
        return max(SHORTEST_WAIT_SECONDS, look_at - now)

    def _read(self) -> Scene:
        if self.scene and self.scene.waits_for_people:
            scene = scenes.with_new_moves(self.scene)
            if scene and scene.waits_for_people:
                return scene
        return scenes.scene_of(progress.advance(stored_race(self.race_id)))


class RaceSocket(Viewer):
    feed: RaceFeed
    # The attempt whose cards this socket has been sent.
    dealt: UUID | None = None
    # The stored race's version in the last message.
    shown: int | None = None
    watched: str | None = None
    session: WatchedSession | None = None

    async def admit(self, **route: Any) -> None:
        self.feed = RaceFeed(route["id"])
        asked = parse_qs(self.scope["query_string"].decode("latin-1"), keep_blank_values=True)
        self.is_screen, self.is_brief = "screen" in asked, "brief" in asked
        player = await threads.FEEDS.run(self._enter)
        if player.user_id:
            self.session = WatchedSession(
                self.scope, player, threads.FEEDS, self.dismiss, self._note_host
            )

    async def received(self, body: bytes) -> None:
        # Anything else is ignored, since clients may send what they like to keep a link alive.
        with suppress(Refusal):
            message = parse_body(body)
            if type(ping := message.get("ping")) is int:
                await self.send_text(_json({"pong": ping, "now": timestamp(clock.now())}))
                if self.session and self._is_host_unseen():
                    self.session.look_now()
            if isinstance(name := message.get("watch", False), str | None):
                self.watched = name
                await self.show_latest()

    def closed(self) -> None:
        if self.session:
            self.session.close()
        super().closed()

    def text_of(self, snapshot: Snapshot) -> str:
        """Call once for each message, since it notes what has been sent."""
        assert isinstance(snapshot, RaceSnapshot)
        race = snapshot.scene.race
        has_the_rest = self.is_brief and race.version == self.shown
        text, self.shown = snapshot.scores_text if has_the_rest else snapshot.text, race.version
        own = None if self.is_screen else snapshot.games_by_user.get(self.user_id)
        if own is None:
            return text
        if race.state == State.RUNNING and own.playthrough and own.stored.id != self.dealt:
            self.dealt = own.stored.id
            text = with_field(text, "deal", _json(attempt_document(snapshot.scene.attempt_of(own))))
        may_watch = race.allows_watching and own.done
        if may_watch and self.watched and (watched := snapshot.watched_text(self.watched)):
            text = with_field(text, "watched", watched)
        return text

    def _enter(self) -> Player:
        player = player_of_socket(self.scope)
        self.user_id, self.is_present = player.user_id, not player.reads_only
        race = progress.current(self.feed.race_id, self.user_id, is_present=self.is_present)
        self.version_at_entry, self.seen_at = scenes.scene_of(race).version, clock.now()
        return player

    def _is_host_unseen(self) -> bool:
        latest = self.broadcaster.latest
        is_host = isinstance(latest, RaceSnapshot) and latest.scene.race.host_id == self.user_id
        is_due = self.seen_at + progress.HOST_NOTED_EVERY <= clock.now()
        return bool(self.user_id) and self.is_present and is_host and is_due

    async def _note_host(self) -> None:
        """Reading the race as its host notes that they are still here."""
        if self._is_host_unseen():
            self.seen_at = clock.now()
            with suppress(NotFound):
                await threads.FEEDS.run(progress.current, self.feed.race_id, self.user_id)


def _audience(race: Race) -> frozenset[int] | None:
    if race.league_id is None:
        return None
    members = Membership.objects.filter(league=race.league_id, user__is_active=True)
    return frozenset(members.values_list("user", flat=True))
