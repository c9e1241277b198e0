"""A race at one moment, with every racer's game. `documents` says what may be shown of it."""

from dataclasses import dataclass, replace
from functools import cache
from threading import Lock
from typing import Any, NamedTuple
from uuid import UUID

from cachetools import TTLCache
from django.db.models import QuerySet

from apps.core.storage.prepared import prepared
from apps.engine.decks import shuffled
from apps.engine.errors import RuleError
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.play import position_cache
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.races.models import Entry, Race, Round, State, current_round, stored_race
from apps.races.scoring import Standing, standings

# More than all the moves and endings that one round can hold.
STEPS_IN_A_VERSION = 1_000_000
SCENES_KEPT, KEPT_SECONDS = 200, 60


class StoredGame(NamedTuple):
    """Columns of an attempt. Making a model of each would cost more than all the rest."""

    id: UUID
    seq: int
    log: str
    ending: str
    removal_reason: str


class RacersGame(NamedTuple):
    stored: StoredGame
    # None if its log is damaged.
    playthrough: Playthrough | None
    score: int
    cards_left: int
    done: bool


@dataclass(frozen=True)
class Scene:
    race: Race
    host: str | None
    round: Round | None
    standings: list[Standing]
    # By racer, in the current or last round.
    games: dict[int, RacersGame]

    @property
    def version(self) -> int:
        """A move writes nothing to its race, so the round's moves and endings are added here."""
        steps = sum(game.stored.seq + game.done for game in self.games.values())
        return self.race.version * STEPS_IN_A_VERSION + steps

    @property
    def waits_for_people(self) -> bool:
        """Its round runs, and until one of them moves the clock has nothing to do."""
        race = self.race
        if race.state != State.RUNNING or race.is_due or race.host_away != race.misses_host:
            return False
        playing = [
            each
            for each in self.standings
            if not each.left and (game := self.games.get(each.racer_id)) and not game.done
        ]
        return bool(playing) and not any(each.bot for each in playing)

    def game_of(self, user_id: int | None) -> RacersGame | None:
        racers = (each.racer_id for each in self.standings if user_id and each.user_id == user_id)
        return self.games.get(next(racers, 0))

    def attempt_of(self, game: RacersGame) -> Attempt:
        """Enough of it for its document. Its log must be sound."""
        assert game.playthrough
        attempt = _attempt(self.race, self.round, game.stored)
        attempt.playthrough = game.playthrough
        return attempt


# A stored race's version names its standings, and a log only grows. So the last scene that this
# process read spares the next reader most of the work.
_latest: TTLCache[UUID, Scene] = TTLCache(SCENES_KEPT, KEPT_SECONDS)
_lock = Lock()


def scene_of(race: Race) -> Scene:
    with _lock:
        before = _latest.get(race.pk)
    while True:
        scene = _read(race, before)
        race = stored_race(race.pk)
        if race.version == scene.race.version:  # Otherwise its parts may not belong together.
            return _kept(scene)


def with_new_moves(scene: Scene) -> Scene | None:
    """The same scene a little later, from one query. None if more than its games have changed."""
    assert scene.round
    race, rows = scene.race, _moves(scene.round.pk)
    if not rows or rows[0][-1] != race.version:
        return None
    games = dict(scene.games)
    for racer_id, seq, log, ending, _version in rows:
        game = games[racer_id]
        if (seq, ending) != (game.stored.seq, game.stored.ending):
            stored = game.stored._replace(seq=seq, log=log, ending=ending)
            games[racer_id] = _game(race, scene.round, stored, game)
    return _kept(replace(scene, games=games))


def _kept(scene: Scene) -> Scene:
    with _lock:
        _latest[scene.race.pk] = scene
    return scene


@cache
def cards_at_first(game: str) -> int:
    return GAMES[game].deal(shuffled(game, "")).cards_left


def _read(race: Race, before: Scene | None) -> Scene:
    if before and before.race.version == race.version:
        round, table, host = before.round, before.standings, before.host
    else:
        round, table = current_round(race) if race.round else None, standings(race)
        host = next((name for (name,) in _host(race.pk)), None)
    known, games = before.games if before else {}, {}
    for row in _games(round.pk) if round else ():
        racer_id, stored = row[0], row[1:]
        game = known.get(racer_id)
        if game is None or game.stored != stored:
            game = _game(race, round, StoredGame(*stored), game)
        games[racer_id] = game
    return Scene(race, host, round, table, games)


def _game(
    race: Race, round: Round | None, stored: StoredGame, before: RacersGame | None
) -> RacersGame:
    try:
        playthrough = _played_on(before, stored) or position_cache.playthrough_of(
            _attempt(race, round, stored)
        )
    except RuleError:
        playthrough = None
    if playthrough is None or stored.removal_reason:
        return RacersGame(stored, playthrough, 0, cards_at_first(race.game), bool(stored.ending))
    position = playthrough.position
    return RacersGame(stored, playthrough, position.score, position.cards_left, bool(stored.ending))


def _played_on(before: RacersGame | None, stored: StoredGame) -> Playthrough | None:
    """None unless `before` is the same game, at an earlier move."""
    if before is None or before.playthrough is None or before.stored.id != stored.id:
        return None
    log = before.stored.log
    if log and not f"{stored.log} ".startswith(f"{log} "):
        return None
    return before.playthrough.play_all(stored.log[len(log) :].split())


def _attempt(race: Race, round: Round | None, stored: StoredGame) -> Attempt:
    assert round
    ended_at = round.ends_at if stored.ending else None  # Only whether it is set matters here.
    return Attempt(
        mode=Mode.RACE, game=race.game, deck=round.deck, ended_at=ended_at, **stored._asdict()
    )


@prepared
def _host(race_id: UUID) -> QuerySet[Race, tuple[str | None]]:
    return Race.objects.filter(pk=race_id, host__deleted_at=None).values_list("host__username")


@prepared
def _games(round_id: int) -> QuerySet[Entry, tuple[Any, ...]]:
    columns = (f"attempt__{name}" for name in StoredGame._fields)
    return Entry.objects.filter(round=round_id).values_list("racer", *columns)


@prepared
def _moves(round_id: int) -> QuerySet[Entry, tuple[int, int, str, str, int]]:
    return Entry.objects.filter(round=round_id).values_list(
        "racer", "attempt__seq", "attempt__log", "attempt__ending", "round__race__version"
    )
