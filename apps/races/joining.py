"""Coming to a race, and going."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.core import clock
from apps.core.refusals import Closed, Forbidden, NotFound
from apps.races import changes, progress, rounds
from apps.races.models import MAX_RACERS, Race, Racer, State, current_round


def join(user: User, race_id: UUID) -> Race:
    """A latecomer is dealt into the running round. Whoever left it gets their game back."""
    progress.current(race_id, user.pk)
    with changes.locked(race_id) as race:
        race.check_audience(user.pk)
        racer = race.racers.filter(user=user).first()
        if racer and racer.removed:
            raise Forbidden(_("The host has removed you from this race."))
        if racer is None or racer.left:
            _seat(race, racer or Racer(race=race, user=user))
    return progress.advance(race)


def leave(user: User, race_id: UUID) -> Race:
    progress.current(race_id, user.pk)
    return progress.advance(_unseat(race_id, user.pk))


def show_out(race_id: UUID, user_id: int) -> None:
    """The same for someone who can no longer race there, and so cannot ask."""
    with suppress(NotFound):
        for race in Race.objects.filter(pk=race_id, game__in=settings.GAMES):
            progress.advance(race)
        _unseat(race_id, user_id)


def was_removed(race: Race, user_id: int | None) -> bool:
    return user_id is not None and race.racers.filter(user=user_id, removed=True).exists()


def store_roster(race: Race) -> None:
    """For a locked race whose racers have changed. Whoever joined first replaces a lost host."""
    attending = list(race.racers.attending().order_by("pk").values_list("user", "plays"))
    people = {user_id: plays for user_id, plays in attending if user_id}
    if race.host_id not in people:
        race.host_id, race.host_seen_at = next(iter(people), None), clock.now()
    race.host_plays = people[race.host_id] if race.host_id else True
    race.player_count = sum(plays for _user_id, plays in attending)
    changes.store(race)


def _seat(race: Race, racer: Racer) -> None:
    is_running = race.state == State.RUNNING
    if race.finished or (is_running and race.is_due and race.round == race.rounds):
        raise Closed(_("This race has finished."))
    if not racer.pk and race.racers.standing().count() >= MAX_RACERS:
        raise Forbidden(_("This race is full: it has %(most)d players.") % {"most": MAX_RACERS})
    racer.left = False
    racer.save()
    if is_running and not race.is_due:
        round = current_round(race)
        if not racer.entries.filter(round=round).exists():
            rounds.enter(race, round, [racer])
    store_roster(race)


def _unseat(race_id: UUID, user_id: int) -> Race:
    """Whoever has been dealt into a round stays in the standings, with their points."""
    with changes.locked(race_id) as race:
        if racer := race.racers.attending().filter(user_id=user_id).first():
            if racer.entries.exists():
                racer.left = True
                racer.save(update_fields=["left"])
            else:
                racer.delete()
            store_roster(race)
    return race
