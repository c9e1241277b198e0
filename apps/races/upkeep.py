"""What the backlog does for races that nobody is looking at, and for deleted accounts."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, Subquery

from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage.database import write_transaction
from apps.deal_pool.models import Deal
from apps.leagues.models import League
from apps.races import changes, joining, progress
from apps.races.models import Entry, Race, RaceQuerySet, Racer, State, stored_race

EMPTY_LOBBY_KEPT = timedelta(minutes=10)
IDLE_LOBBY_KEPT = timedelta(days=1)
WITHDRAWN_AT_ONCE = 10


def races_due() -> RaceQuerySet:
    """Those that `advance` would move on."""
    deals = Deal.objects.for_races().filter(game=OuterRef("game"))
    stock = deals.values("game").annotate(count=Count("pk"))
    has_deals = Q(waiting_for_deals=False) | Q(rounds__lte=Subquery(stock.values("count")))
    people = Racer.objects.filter(race=OuterRef("pk")).present().people()
    can_go_on = ~Q(state=State.LOBBY) | Q(has_deals, Exists(people))
    games = Entry.objects.at(OuterRef("pk"), OuterRef("round")).filter(racer__bot="")
    is_all_done = Q(Exists(games), ~Exists(games.awaited()), Exists(people), state=State.RUNNING)
    return (
        Race.objects.offered().open().filter(Q(can_go_on, ends_at__lte=clock.now()) | is_all_done)
    )


def advance(race_id: UUID) -> None:
    progress.advance(stored_race(race_id))


def stale_lobbies() -> RaceQuerySet:
    """Those that everyone has left, or that nobody has touched and no set time keeps."""
    now = clock.now()
    long_ago = now - IDLE_LOBBY_KEPT
    is_empty = Q(host=None, changed_at__lte=now - EMPTY_LOBBY_KEPT)
    is_idle = Q(changed_at__lte=long_ago, host_seen_at__lte=long_ago)
    is_not_coming = Q(starts_at=None) | Q(starts_at__lte=long_ago)
    return Race.objects.open().filter(is_empty | is_idle & is_not_coming, state=State.LOBBY)


def clear_lobby(race_id: UUID) -> None:
    with changes.locked(race_id):
        stale_lobbies().filter(pk=race_id).delete()


def of_deleted_leagues() -> RaceQuerySet:
    """A league can have too many for one transaction, so it leaves them behind."""
    return Race.objects.exclude(league=None).exclude(league__in=League.objects.values("pk"))


def delete_race(race_id: UUID) -> None:
    with write_transaction():
        Race.objects.filter(pk=race_id).delete()


def withdraw_some(user_id: int) -> bool:
    """A short step of taking a deleted account out of its races. False if it was in none.

    Call it outside any transaction, and before the account's attempts are deleted.
    """
    places = Racer.objects.filter(user=user_id).order_by("-pk")
    race_ids = list(places.values_list("race", flat=True)[:WITHDRAWN_AT_ONCE])
    for race_id in race_ids:
        with suppress(NotFound), changes.locked(race_id) as race:
            places.filter(race=race).delete()
            joining.store_roster(race)
    return bool(race_ids)
