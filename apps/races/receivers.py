"""What races do when something changes elsewhere.

Most act after that change's commit. A race is locked before its racers' accounts are, so to lock it
while an account or a league is locked could deadlock.
"""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Sum

from apps.leagues.models import Membership
from apps.play.models import Attempt
from apps.races import changes, joining, progress
from apps.races.models import Entry, Race, Racer, RacerQuerySet, State


def admits_reader(*, attempt: Attempt, user_id: int | None, **_: Any) -> bool:
    """The moves of a round that has ended are open to its race's audience."""
    entries = Entry.objects.filter(pk=attempt.pk, round__over=True).select_related("round__race")
    return any(entry.round.race.admits(user_id) for entry in entries)


def end_round_if_over(*, attempt: Attempt, **_: Any) -> None:
    """Everyone may have finished since the race was last read."""
    for entry in Entry.objects.filter(pk=attempt.pk).select_related("round__race"):
        progress.advance(entry.round.race)


def count_demand(*, game: str, **_: Any) -> int:
    lobbies = Race.objects.open().hosted().filter(game=game, state=State.LOBBY)
    return lobbies.aggregate(rounds=Sum("rounds"))["rounds"] or 0


def note_moderation(*, attempt_id: UUID, **_: Any) -> None:
    entries = Entry.objects.filter(pk=attempt_id)
    changes.mark_changed(Race.objects.filter(pk__in=entries.values("round__race")))


def note_new_name(*, user_id: int, **_: Any) -> None:
    races = Race.objects.filter(pk__in=Racer.objects.filter(user=user_id).values("race"))
    transaction.on_commit(lambda: changes.mark_changed(races), robust=True)


def note_suspension(*, user_id: int, **_: Any) -> None:
    places = Racer.objects.filter(user=user_id, user__is_active=False)
    transaction.on_commit(lambda: _show_out(places), robust=True)


def note_new_member(*, instance: Membership, **_: Any) -> None:
    races = Race.objects.filter(league=instance.league_id)
    transaction.on_commit(lambda: changes.mark_changed(races), robust=True)


def note_lost_member(*, instance: Membership, **_: Any) -> None:
    note_new_member(instance=instance)
    places = Racer.objects.filter(user=instance.user_id, race__league=instance.league_id)
    transaction.on_commit(lambda: _show_out(places), robust=True)


def note_deletion(*, instance: Race, **_: Any) -> None:
    """People keep their attempts. A race that led to this one can be given another rematch."""
    Attempt.objects.filter(entry__round__race=instance, user=None).delete()
    changes.mark_changed(Race.objects.filter(rematch=instance))


def _show_out(places: RacerQuerySet) -> None:
    """No round waits for them any more, and what they hosted passes on."""
    at_open_races = places.attending().exclude(race__state=State.FINISHED)
    for race_id, user_id in list(at_open_races.values_list("race", "user")):
        joining.show_out(race_id, user_id)
