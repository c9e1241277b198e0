"""What a client is told of a race, the same over HTTP and the socket."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from apps.play.models import Ending
from apps.races import progress, scoring
from apps.races.models import Entry, Race, Racer, Round, State
from apps.races.scenes import Scene, cards_at_first, scene_of
from apps.standings.placing_points import ranks_by_points

Document = dict[str, Any]


def race_document(race: Race, user_id: int | None) -> Document:
    """The caller has checked that this reader is in its audience."""
    scene = scene_of(progress.advance(race))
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
                "left": standing.left,
            }
        )
    hosts = (each.name for each in scene.standings if race.host_id and each.user_id == race.host_id)
    return _heading(race, next(hosts, None)) | {
        "version": scene.version,
        "host_away": race.host_away,
        "waiting_for_deals": race.waiting_for_deals,
        "commitment": scene.round.commitment if scene.round else None,
        "rematch": str(race.rematch_id) if race.rematch_id else None,
        "players": players,
    }


def list_documents(races: Sequence[Race], user_id: int | None) -> list[Document]:
    places = Racer.objects.present().filter(race__in=races).values_list("race", flat=True)
    joined = set(places.filter(user=user_id) if user_id else ())
    return [
        _heading(race, race.host.username if race.host else None)
        | {"player_count": race.player_count, "joined": race.pk in joined}
        for race in races
    ]


def round_documents(race: Race) -> list[Document]:
    """Those that have ended, with their cards."""
    rounds = list(Round.objects.filter(race=race, over=True).order_by("number"))
    points = scoring.points_by_round(race)
    racers = {standing.racer_id: standing for standing in scoring.standings(race)}
    placed = Entry.objects.filter(round__in=rounds).placed().order_by("attempt__ended_at", "racer")
    columns = ("attempt", "attempt__score", "attempt__move_count", "attempt__ending")
    results: defaultdict[int, dict[int, Document]] = defaultdict(dict)
    for number, racer_id, attempt_id, score, moves, ending in placed.values_list(
        "round__number", "racer", *columns
    ):
        if racer_id in racers and racer_id in points.get(number, ()):
            results[number][racer_id] = {
                "player": racers[racer_id].name,
                "bot": racers[racer_id].bot or None,
                "score": score,
                "moves": moves,
                "won": ending == Ending.WON,
                "points": points[number][racer_id],
                "attempt": str(attempt_id),
            }
    return [
        {
            "number": round.number,
            "commitment": round.commitment,
            "seed": round.seed,
            "deck": round.deck,
            "results": _ranked(results[round.number]),
        }
        for round in rounds
    ]


def timestamp(instant: datetime) -> str:
    return instant.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _ranked(results: dict[int, Document]) -> list[Document]:
    ranks = ranks_by_points({racer_id: each["points"] for racer_id, each in results.items()})
    return [results[racer_id] | {"rank": rank} for racer_id, rank in ranks.items()]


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
        "listed": race.listed,
        "league": str(race.league_id) if race.league_id else None,
        "allows_watching": race.allows_watching,
    }
