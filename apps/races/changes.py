"""Every write to a race holds its row's lock, and takes that before any attempt's.

A move locks only its own attempt, so it waits for nothing that happens here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import F

from apps.core import clock
from apps.core.relay import relay
from apps.core.storage import saving
from apps.core.storage.database import write_transaction
from apps.core.storage.prepared import prepared
from apps.races.models import Race, RaceQuerySet, no_such_race


def topic_of(race_id: UUID) -> str:
    return f"race:{race_id}"


@contextmanager
def locked(race_id: UUID) -> Iterator[Race]:
    """A transaction, and the race as it now stands."""
    with write_transaction():
        races = _locked(race_id)
        if not races:
            raise no_such_race()
        yield races[0]


def store(race: Race, *, is_activity: bool = True) -> None:
    """Saves a locked race under a new version, and tells its viewers."""
    race.version, race.host_away = race.version + 1, race.misses_host
    if is_activity:
        race.changed_at = clock.now()
    saving.update(race)
    relay.announce(topic_of(race.pk))


@write_transaction()
def mark_changed(races: RaceQuerySet) -> None:
    """For a change to something that they show. Viewers find out at the next poll."""
    in_order = races.select_for_update(of=["self"], no_key=True).order_by("pk")
    list(in_order.values_list("pk"))
    races.update(version=F("version") + 1)


@prepared
def _locked(race_id: UUID) -> RaceQuerySet:
    return Race.objects.select_for_update(no_key=True).filter(pk=race_id)
