"""A round's steps, from its reservation to its last attempt's end. `progress` says when."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db.models import Max
from django.db.models.functions import Coalesce

from apps.core.refusals import NotFound
from apps.core.storage import saving
from apps.core.storage.database import write_transaction
from apps.core.storage.prepared import prepared
from apps.deal_pool import pool
from apps.play import endings
from apps.play.models import Attempt, AttemptQuerySet
from apps.play.modes import Mode
from apps.races import bots
from apps.races.models import Entry, EntryQuerySet, Race, Racer, Round, State, current_round
from apps.races.signals import race_finished

COUNTDOWN = timedelta(seconds=5)
PAUSE = timedelta(seconds=10)
# Other games' moves get their turn between transactions of this many.
ENDED_AT_ONCE = 10


# These change a locked race, which the caller then stores.


def reserve(race: Race, at: datetime) -> None:
    """Takes all of the race's deals, and begins the first countdown."""
    saving.insert(
        [
            Round(
                race=race, number=number, seed=each.seed, deck=each.deck, bot_lines=each.bot_lines
            )
            for number, each in enumerate(pool.take(race.game, race.rounds), 1)
        ]
    )
    race.waiting_for_deals = False
    count_down(race, at)


def count_down(race: Race, at: datetime) -> None:
    race.state, race.round, race.ends_at = State.COUNTDOWN, race.round + 1, at + COUNTDOWN
    Round.objects.filter(race=race, number=race.round).update(
        starts_at=race.ends_at, ends_at=race.ends_at + race.round_length
    )


def deal(race: Race) -> None:
    """No attempt exists before this, so nothing can show the cards sooner."""
    round = current_round(race)
    race.state, race.ends_at = State.RUNNING, round.ends_at
    racers = race.racers.present()
    # If it passed with nobody looking, only the bots have played.
    enter(race, round, racers.filter(user=None) if race.is_due else racers)


def enter(race: Race, round: Round, racers: Iterable[Racer]) -> None:
    assert round.starts_at
    entries = []
    for racer in racers:
        began_at = max(round.starts_at, racer.joined_at)
        attempt = Attempt(
            user_id=racer.user_id,
            guest_id=uuid4() if racer.bot else None,
            mode=Mode.RACE,
            game=race.game,
            seed=round.seed,
            deck=round.deck,
            began_at=began_at,
            moved_at=began_at,
            round_ends_at=round.ends_at,
        )
        entries.append(Entry(attempt=attempt, round=round, racer=racer))
    saving.insert([entry.attempt for entry in entries])
    saving.insert(entries)


def last_activity(race: Race) -> datetime | None:
    """When the last person finished, came or went. None if no person was dealt into the round."""
    people = _attempts(race).filter(user__isnull=False)
    latest = people.aggregate(at=Max(Coalesce("ended_at", "moved_at")))["at"]
    return max(latest, race.changed_at) if latest else None


def cut_short(race: Race, at: datetime) -> None:
    race.ends_at = at
    Round.objects.filter(race=race, number=race.round).update(ends_at=at)
    _attempts(race).update(round_ends_at=at)


def close(race: Race) -> None:
    """Call once every attempt has ended. A race that everyone has left stops here."""
    assert race.ends_at
    Round.objects.filter(race=race, number=race.round).update(over=True)
    if race.round < race.rounds and race.has_someone_to_play():
        race.state, race.ends_at = State.BETWEEN, race.ends_at + PAUSE
    else:
        race_finished.send(Race, race=race, at=race.ends_at)
        race.state, race.ends_at = State.FINISHED, None


# These need no lock, and any number of processes may do them at once.


def play_bots(race: Race, *, to_the_end: bool = False) -> None:
    for entry in _playing_bots(race.pk, race.round):
        strength, round = entry.racer.bot, entry.round
        assert round.starts_at
        bots.play(
            entry.attempt,
            strength,
            round.bot_lines[strength],
            starts_at=round.starts_at,
            minutes=race.minutes,
            to_the_end=to_the_end,
        )


def end_attempts(race: Race) -> None:
    """Call once the round's time is up, and the bots have played."""
    assert race.is_due
    running = list(_attempts(race).running().order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(running), ENDED_AT_ONCE):
        with write_transaction():
            for attempt_id in running[start : start + ENDED_AT_ONCE]:
                with suppress(NotFound):
                    endings.expire(attempt_id)


def _attempts(race: Race) -> AttemptQuerySet:
    return Attempt.objects.filter(entry__round__race=race, entry__round__number=race.round)


@prepared
def _playing_bots(race_id: UUID, number: int) -> EntryQuerySet:
    entries = Entry.objects.at(race_id, number).standing()
    playing = entries.filter(racer__race=race_id, racer__user=None, attempt__ended_at=None)
    return playing.select_related("attempt", "racer", "round")
