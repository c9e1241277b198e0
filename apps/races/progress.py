"""Brings a race up to the clock. Every reader does so, and no step waits for the worker.

Each step counts as of the time when it was due, however late it is taken. It checks under the
race's lock that it is still needed, so any number of processes may take it at once.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet

from apps.core import clock
from apps.core.refusals import Unavailable
from apps.core.storage.prepared import prepared
from apps.races import changes, rounds
from apps.races.models import Entry, Race, State, stored_race

# How often a host's presence is written down.
HOST_NOTED_EVERY = timedelta(minutes=1)


def current(race_id: UUID, user_id: int | None, *, is_present: bool = True) -> Race:
    """The race as it must be shown to this reader, who may be outside its audience.

    Reading it shows that a host is still there, unless it is only their program that looks on.
    """
    race = Race.objects.find(race_id, user_id)
    if is_present and user_id and user_id == race.host_id and _is_worth_noting(race):
        race = _note_host(race_id, user_id)
    return advance(race)


def advance(race: Race) -> Race:
    while _take_step(race):
        race = stored_race(race.pk)
    return race


def _take_step(race: Race) -> bool:
    """True if the stored race may now differ from this one."""
    match race.state:
        case State.LOBBY if race.is_due and race.has_someone_to_play():
            return _start_as_set(race)
        case State.COUNTDOWN if race.is_due:
            return _change(race, rounds.deal)
        case State.RUNNING:
            if _play_on(race):
                return True
        case State.BETWEEN if race.is_due:
            return _change(race, lambda race: rounds.count_down(race, _due_at(race)))
    if race.host_away == race.misses_host:
        return False
    with changes.locked(race.pk) as stored:
        if stored.host_away != stored.misses_host:
            changes.store(stored, is_activity=False)
    return True


def _change(seen: Race, step: Callable[[Race], None]) -> bool:
    """Takes the step, unless someone else has changed the race first."""
    with changes.locked(seen.pk) as race:
        if (race.state, race.round, race.ends_at) == (seen.state, seen.round, seen.ends_at):
            step(race)
            changes.store(race, is_activity=False)
    return True


def _start_as_set(seen: Race) -> bool:
    with changes.locked(seen.pk) as race:
        if not (race.state == State.LOBBY and race.is_due and race.has_someone_to_play()):
            return True
        try:
            # Nobody loses the time for which it had to wait, for deals or for a first racer.
            at = clock.now() if race.waiting_for_deals else max(_due_at(race), race.changed_at)
            rounds.reserve(race, at)
        except Unavailable:
            if race.waiting_for_deals:
                return race.version != seen.version
            race.waiting_for_deals = True
        changes.store(race, is_activity=False)
    return True


def _play_on(race: Race) -> bool:
    """Lets the bots move, and ends the round if it is over."""
    at = rounds.last_activity(race) if _is_everyone_done(race) else None
    if at and at < _due_at(race):
        rounds.play_bots(race, to_the_end=True)
        with changes.locked(race.pk) as stored:
            # Otherwise a latecomer may have joined.
            if stored.version == race.version:
                rounds.cut_short(stored, min(at, clock.now()))
                changes.store(stored, is_activity=False)
        return True
    is_due = race.is_due  # Asked first, so that the bots have played up to the very end.
    rounds.play_bots(race)
    if not is_due:
        return False
    rounds.end_attempts(race)
    return _change(race, rounds.close)


def _is_everyone_done(race: Race) -> bool:
    """With nobody present it runs its time, so that whoever left last can still come back."""
    return race.has_someone_to_play() and not _someone_playing(race.pk, race.round)


def _due_at(race: Race) -> datetime:
    assert race.ends_at
    return race.ends_at


def _is_worth_noting(race: Race) -> bool:
    return not race.rematch_id and race.host_seen_at + HOST_NOTED_EVERY <= clock.now()


def _note_host(race_id: UUID, user_id: int) -> Race:
    with changes.locked(race_id) as race:
        if race.host_id == user_id:
            race.host_seen_at = clock.now()
            race.save(update_fields=["host_seen_at"])
    return race


@prepared
def _someone_playing(race_id: UUID, number: int) -> QuerySet[Entry, tuple[int]]:
    return Entry.objects.at(race_id, number).awaited().values_list("racer")[:1]
