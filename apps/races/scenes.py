"""A race at one moment, with every racer's game. `documents` says what may be shown of it."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from apps.core.storage.prepared import prepared
from apps.engine.decks import shuffled
from apps.engine.errors import RuleError
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.play import position_cache
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.races.models import Entry, Race, Round, current_round, stored_race
from apps.races.scoring import Standing, standings

# More than all the moves and endings that one round can hold.
STEPS_IN_A_VERSION = 1_000_000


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
    round: Round | None
    standings: list[Standing]
    # By racer, in the current or last round.
    games: dict[int, RacersGame]

    @property
    def version(self) -> int:
        """A move writes nothing to its race, so the round's moves and endings are added here."""
        steps = sum(game.stored.seq + game.done for game in self.games.values())
        return self.race.version * STEPS_IN_A_VERSION + steps

    def game_of(self, user_id: int | None) -> RacersGame | None:
        racers = (each.racer_id for each in self.standings if user_id and each.user_id == user_id)
        return self.games.get(next(racers, 0))

    def attempt_of(self, game: RacersGame) -> Attempt:
        """Enough of it for its document. Its log must be sound."""
        assert game.playthrough
        attempt = _attempt(self.race, self.round, game.stored)
        attempt.playthrough = game.playthrough
        return attempt


def scene_of(race: Race, before: Scene | None = None) -> Scene:
    """What has not changed since the scene `before` is taken from that."""
    while True:
        scene = _read(race, before)
        race = stored_race(race.pk)
        if race.version == scene.race.version:  # Otherwise its parts may not belong together.
            return scene


def version_of(race: Race) -> int:
    """Cheaper than a scene's. It is never higher than that of a scene which is read later."""
    steps = sum(seq + bool(ending) for seq, ending in _steps(race.pk, race.round))
    if stored_race(race.pk).version != race.version:
        steps = 0
    return race.version * STEPS_IN_A_VERSION + steps


@cache
def cards_at_first(game: str) -> int:
    return GAMES[game].deal(shuffled(game, "")).cards_left


def _read(race: Race, before: Scene | None) -> Scene:
    if before and before.race.version == race.version:
        round, table = before.round, before.standings
    else:
        round, table = current_round(race) if race.round else None, standings(race)
    known, games = before.games if before else {}, {}
    for row in _games(round.pk) if round else ():
        racer_id, stored = row[0], row[1:]
        game = known.get(racer_id)
        if game is None or game.stored != stored:
            game = _game(race, round, StoredGame(*stored), game)
        games[racer_id] = game
    return Scene(race, round, table, games)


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
def _games(round_id: int) -> QuerySet[Entry, tuple[Any, ...]]:
    columns = (f"attempt__{name}" for name in StoredGame._fields)
    return Entry.objects.filter(round=round_id).values_list("racer", *columns)


@prepared
def _steps(race_id: UUID, number: int) -> QuerySet[Entry, tuple[int, str]]:
    return Entry.objects.at(race_id, number).values_list("attempt__seq", "attempt__ending")
