"""What a host can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Unpack
from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts import names
from apps.accounts.models import User
from apps.core import clock, limits
from apps.core.refusals import Closed, Forbidden, Malformed, NotFound, Stale
from apps.core.storage.database import write_transaction
from apps.deal_pool import pool
from apps.play import endings
from apps.races import bots, changes, joining, options, progress, rounds
from apps.races.models import Race, Racer, State
from apps.races.options import Options, Settings
from apps.standings.results import lock_player

MAX_OPEN_RACES = 5


def create_race(user: User, game: str, *, address: str = "", **chosen: Unpack[Options]) -> Race:
    """A lobby with its host in it. `address` is the caller's, for the limits."""
    _advance_hosted(user)
    with write_transaction():
        race = _open_lobby(user, Race(host=user, game=game), chosen)
        if race.starts_at:
            _spend_rounds(race.rounds, user, address)
    return progress.advance(race)


def change_settings(user: User, race_id: UUID, chosen: Settings, address: str = "") -> Race:
    with _as_host(user, race_id) as race:
        if race.state != State.LOBBY:
            raise Closed(_("This race has started, so its settings are fixed."))
        paid_for = race.rounds if race.starts_at else 0
        race.game = chosen.get("game", race.game)
        options.apply(race, chosen)
        options.seat(race, chosen)
        if race.starts_at:
            _spend_rounds(race.rounds - paid_for, user, address)
        joining.store_roster(race)
        pool.refill_soon()
    return progress.advance(race)


def start(user: User, race_id: UUID, address: str = "") -> Race:
    """At once, even if a later time is set. A race that has started is left as it is."""
    with _as_host(user, race_id) as race:
        if race.state == State.LOBBY:
            if not race.has_someone_to_play():
                raise Stale(_("Nobody has joined yet. A race needs at least one person to play."))
            rounds.reserve(race, clock.now())
            if not race.starts_at:
                _spend_rounds(race.rounds, user, address)
            changes.store(race)
    return race


def remove(user: User, race_id: UUID, name: str) -> Race:
    """They drop out of the standings, and cannot join again. A bot only gives up its place."""
    with _as_host(user, race_id) as race:
        racer = _racer_named(race, name)
        if racer and racer.user_id == user.pk:
            raise Malformed(_("You cannot remove yourself. Leave the race instead."))
        if racer and not racer.removed:
            if race.finished:
                raise Closed(_("This race has finished, so its standings are final."))
            _remove(race, racer)
    return progress.advance(race)


def take_over(user: User, race_id: UUID) -> Race:
    progress.current(race_id, user.pk)
    with changes.locked(race_id) as race:
        if race.host_id == user.pk:
            return race
        if not race.racers.present().filter(user=user).exists():
            raise Forbidden(_("Only someone in the race can take over as its host."))
        if not race.misses_host:
            raise Stale(_("The host is not away, so you cannot take over."))
        race.racers.filter(plays=False).delete()
        race.host, race.host_seen_at = user, clock.now()
        joining.store_roster(race)
    return race


def rematch(user: User, race_id: UUID) -> tuple[Race, bool]:
    """The lobby that follows a race, and whether it is new. The other racers join it themselves."""
    _advance_hosted(user)
    with _as_host(user, race_id) as race:
        if not race.finished:
            raise Stale(_("A rematch can be made once this race has finished."))
        if is_new := not race.rematch_id:
            race.rematch = _copy_of(race, user)
            changes.store(race)
    assert race.rematch_id
    return progress.current(race.rematch_id, user.pk), is_new


@contextmanager
def _as_host(user: User, race_id: UUID) -> Iterator[Race]:
    progress.current(race_id, user.pk)
    with changes.locked(race_id) as race:
        if race.host_id != user.pk:
            raise Forbidden(_("Only the race's host can do that."))
        yield race


def _advance_hosted(user: User) -> None:
    """So that a race whose time has run out is not counted as open."""
    for race in Race.objects.offered().open().filter(host=user):
        progress.advance(race)


def _open_lobby(host: User, race: Race, chosen: Options) -> Race:
    if not lock_player(host.pk):
        raise Forbidden(_("This account has been deleted."))
    if Race.objects.offered().open().filter(host=host).count() >= MAX_OPEN_RACES:
        raise Forbidden(
            _("You can host %(most)d races at once. Leave one of them, or let it finish.")
            % {"most": MAX_OPEN_RACES}
        )
    options.apply(race, chosen)
    race.save(force_insert=True)
    race.racers.create(user=host)
    options.seat(race, chosen)
    limits.NEW_RACES.spend(str(host.pk))
    joining.store_roster(race)
    pool.refill_soon()
    return race


def _copy_of(race: Race, host: User) -> Race:
    kept = ("game", "title", "rounds", "minutes", "listed", "league_id", "allows_watching")
    copy = Race(host=host, moderated=race.moderated, **{name: getattr(race, name) for name in kept})
    strengths = race.racers.standing().filter(user=None).values_list("bot", flat=True)
    _open_lobby(host, copy, {"bots": list(strengths), "host_plays": race.host_plays})
    removed = race.racers.people().filter(removed=True).values_list("user", flat=True)
    Racer.objects.bulk_create(Racer(race=copy, user_id=each, removed=True) for each in removed)
    return copy


def _spend_rounds(count: int, host: User, address: str) -> None:
    """As a race is started, or given a time at which it will start by itself."""
    for _round in range(count):
        limits.RACE_ROUNDS.spend(str(host.pk))
        if address:
            limits.RACE_ROUNDS_BY_ADDRESS.spend(address)


def _racer_named(race: Race, typed: str) -> Racer | None:
    """None for a bot that is not there, since a second request to remove it finds no row."""
    name = " ".join(typed.split())
    for strength, bot_name in bots.NAMES.items():
        if names.folded(bot_name) == names.folded(name):
            return race.racers.filter(bot=strength).first()
    if racer := race.racers.filter(user=User.objects.named(name)).first():
        return racer
    raise NotFound(_("That player is not in this race."))


def _remove(race: Race, racer: Racer) -> None:
    if racer.bot and race.state == State.LOBBY:
        racer.delete()
    else:
        racer.removed = True
        racer.save(update_fields=["removed"])
        for entry in racer.entries.filter(attempt__ended_at=None):
            endings.resign(entry.attempt_id)
    joining.store_roster(race)
