"""A race at one moment, with every racer's game. `documents` says what may be shown of it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from apps.core.storage.prepared import prepared
from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.engine.position import Position
from apps.play import position_cache
from apps.play.models import Attempt, Unreplayable
from apps.play.modes import Mode
from apps.races.models import Entry, Race, Round, current_round, stored_race
from apps.races.scoring import Standing, standings

# More than all the moves and endings that one round can hold.
STEPS_IN_A_VERSION = 1_000_000


@dataclass(frozen=True, slots=True)
class RacersGame:
    attempt: Attempt
    # None if its log is damaged.
    position: Position | None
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
        steps = sum(game.attempt.seq + game.done for game in self.games.values())
        return self.race.version * STEPS_IN_A_VERSION + steps

    def game_of(self, user_id: int | None) -> RacersGame | None:
        racers = (each.racer_id for each in self.standings if user_id and each.user_id == user_id)
        return self.games.get(next(racers, 0))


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
        round, table, known = before.round, before.standings, before.games
    else:
        round, table, known = current_round(race) if race.round else None, standings(race), {}
    games = {}
    for racer_id, *stored in _games(round.pk) if round else ():
        game, (_id, seq, ending, *_rest) = known.get(racer_id), stored
        if game is None or (game.attempt.seq, game.attempt.ending) != (seq, ending):
            assert round
            columns = dict(zip(_COLUMNS, stored, strict=True))
            game = _game(Attempt(mode=Mode.RACE, game=race.game, deck=round.deck, **columns))
        games[racer_id] = game
    return Scene(race, round, table, games)


def _game(attempt: Attempt) -> RacersGame:
    position = None
    with suppress(Unreplayable):
        position = position_cache.playthrough_of(attempt).position
    if position is None or attempt.removal_reason:
        return RacersGame(attempt, position, 0, cards_at_first(attempt.game), attempt.over)
    return RacersGame(attempt, position, position.score, position.cards_left, attempt.over)


_COLUMNS = ("id", "seq", "ending", "log", "ended_at", "removal_reason")


@prepared
def _games(round_id: int) -> QuerySet[Entry, tuple[Any, ...]]:
    columns = (f"attempt__{name}" for name in _COLUMNS)
    return Entry.objects.filter(round=round_id).values_list("racer", *columns)


@prepared
def _steps(race_id: UUID, number: int) -> QuerySet[Entry, tuple[int, str]]:
    return Entry.objects.at(race_id, number).values_list("attempt__seq", "attempt__ending")
