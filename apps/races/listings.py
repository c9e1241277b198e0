"""Lists of races, as stored. Each race comes with its `host` and its `league`."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from apps.core import clock
from apps.core.storage.prepared import prepared
from apps.leagues.models import League, Membership
from apps.play.models import Attempt
from apps.races.models import HOST_AWAY_AFTER, Entry, Race, RaceQuerySet, Racer, Round, State

ON_THE_HOME_PAGE = 6


def listed() -> RaceQuerySet:
    """Those that anyone can join, without lobbies that nobody is there to start."""
    return _coming(_on_offer())


def of_league(league: League) -> RaceQuerySet:
    """Those that have not finished."""
    return _coming(Race.objects.open_by_state().filter(league=league).values("pk"))


def ever_of_league(league: League) -> RaceQuerySet:
    """Finished ones too. The newest come first."""
    return _shown().filter(league=league).order_by("-created_at")


def of_player(user_id: int) -> RaceQuerySet:
    """Those that they are in, or left after playing. The newest come first."""
    places = Racer.objects.filter(user=user_id, removed=False).values("race")
    races = _shown().filter(Q(league=None) | _is_in_league(user_id), pk__in=places)
    return races.order_by("-created_at")


def for_home(user_id: int | None) -> list[Race]:
    """A few that have not finished: the player's own, then their leagues', then listed ones."""
    return _for_player(user_id) if user_id else _for_visitor()


def races_of_attempts(attempt_ids: Iterable[UUID]) -> dict[UUID, Round]:
    """By attempt, its round, with that round's `race`. The rounds come without their cards."""
    entries = Entry.objects.filter(pk__in=attempt_ids).select_related("round__race")
    secrets = ("round__seed", "round__deck", "round__bot_lines")
    return {entry.pk: entry.round for entry in entries.defer(*secrets)}


def entry_of(attempt: Attempt, user_id: int | None) -> Entry | None:
    """Its place in a race, if it has one and this reader is in that race's audience."""
    if attempt.round_ends_at is None:
        return None
    entry = Entry.objects.filter(pk=attempt.pk).select_related("round__race", "racer").first()
    return entry if entry and entry.round.race.admits(user_id) else None


def _shown() -> RaceQuerySet:
    return Race.objects.offered().select_related("host", "league")


def _coming(ids: QuerySet[Any, Any]) -> RaceQuerySet:
    """Each list finds its ids by an index of its own, and so reads no other list's races."""
    races = _shown().hosted().filter(pk__in=ids)
    return races.order_by(F("ends_at").asc(nulls_first=True), "-created_at")


def _on_offer() -> QuerySet[Any, Any]:
    long_ago = clock.now() - HOST_AWAY_AFTER
    is_abandoned = Q(state=State.LOBBY, starts_at=None, host_seen_at__lte=long_ago)
    return Race.objects.open_by_state().filter(listed=True).exclude(is_abandoned).values("pk")


def _is_in_league(user_id: int) -> Q:
    return Q(league__in=Membership.objects.filter(user=user_id).values("league"))


@prepared
def _for_visitor() -> RaceQuerySet:
    return listed()[:ON_THE_HOME_PAGE]


@prepared
def _for_player(user_id: int) -> RaceQuerySet:
    places = Racer.objects.filter(user=user_id, removed=False)
    own = places.filter(race__league=None).exclude(race__state=State.FINISHED).values("race")
    of_leagues = Race.objects.open_by_state().filter(_is_in_league(user_id)).values("pk")
    races = _coming(_on_offer().union(own, of_leagues, all=True))
    is_own = Exists(places.filter(race=OuterRef("pk")))
    return races.order_by(is_own.desc(), "listed", *races.query.order_by)[:ON_THE_HOME_PAGE]
