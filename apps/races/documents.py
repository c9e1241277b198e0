"""What a client is told of a race, the same over HTTP and the socket."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from apps.races.models import Race, Racer, State
from apps.races.scenes import Scene, cards_at_first, scene_of

Document = dict[str, Any]


def race_document(race: Race, user_id: int | None) -> Document:
    """The caller has advanced the race, and checked that this reader is in its audience."""
    scene = scene_of(race)
    own = scene.game_of(user_id) if scene.race.state == State.RUNNING else None
    return shared_document(scene) | {"attempt": str(own.stored.id) if own else None}


def shared_document(scene: Scene) -> Document:
    """The part that is the same for every reader. It shows no card, move or attempt's id."""
    race, at_first, players = scene.race, cards_at_first(scene.race.game), []
    for standing in scene.standings:
        game = scene.games.get(standing.racer_id)
        players.append(
            {
                "player": standing.name,
                "score": game.score if game else 0,
                "cards_left": game.cards_left if game else at_first,
                "done": game.done if game else False,
                "points": standing.points,
                "rank": standing.rank,
                "bot": standing.bot or None,
                "is_bot": standing.is_bot,
                "left": standing.left,
            }
        )
    return _heading(race, scene.host) | {
        "version": scene.version,
        "host_away": race.host_away,
        "waiting_for_deals": race.waiting_for_deals,
        "commitment": scene.round.commitment if scene.round else None,
        "rematch": str(race.rematch_id) if race.rematch_id else None,
        "players": players,
    }


def list_documents(races: Sequence[Race], user_id: int | None) -> list[Document]:
    places = Racer.objects.attending().filter(race__in=races).values_list("race", flat=True)
    joined = set(places.filter(user=user_id) if user_id else ())
    return [
        _heading(race, race.host.username if race.host else None)
        | {"player_count": race.player_count, "joined": race.pk in joined}
        for race in races
    ]


def timestamp(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _heading(race: Race, host: str | None) -> Document:
    return {
        "id": str(race.pk),
        "game": race.game,
        "title": race.title,
        "state": race.state,
        "round": race.round,
        "rounds": race.rounds,
        "minutes": race.minutes,
        "ends_at": timestamp(race.ends_at) if race.ends_at else None,
        "host": host,
        "host_plays": race.host_plays,
        "listed": race.listed,
        "league": str(race.league_id) if race.league_id else None,
        "allows_watching": race.allows_watching,
    }
