"""Finds what each chat is owed, and puts it in the outbox. Doing so twice adds nothing."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings

from apps.challenges.models import Challenge
from apps.chats import tasks, wording
from apps.chats.models import Chat, Kind, Post, State
from apps.core import clock
from apps.core.queueing import enqueue
from apps.core.storage.database import write_transaction
from apps.play.models import Attempt
from apps.races.models import Race
from apps.seasons.models import Season

# Under a day, so that no outage or restored backup brings more than one day's results.
FRESH_FOR = timedelta(hours=20)
BRIEFLY_FRESH_FOR = timedelta(hours=1)


def has_audience() -> bool:
    return bool(settings.ANNOUNCE) or Chat.objects.exists()


def gather() -> None:
    """All but podiums, which are noted as races end."""
    chats, lately = list(Chat.objects.all()), clock.now() - FRESH_FOR
    for day, final_at in _final_days(lately).items():
        _tell(chats, Kind.RESULTS, day, final_at)
    for special in Challenge.objects.open().filter(day=None, opens_at__gt=lately):
        _tell(chats, Kind.SPECIAL, special.pk, special.opens_at)
    leagues = {chat.league_id for chat in chats if chat.league_id}
    for season in Season.objects.filter(league__in=leagues, ended_at__gt=lately):
        assert season.ended_at
        its_own = [chat for chat in chats if chat.league_id == season.league_id]
        _tell(its_own, Kind.CHAMPION, season.pk, season.ended_at)


def note_podium(*, race: Race, at: datetime, **_: Any) -> None:
    chats = Chat.objects.filter(league=race.league_id)
    hearers = [chat for chat in chats if wording.may_hear_of(chat, race)]
    if _tell(hearers, Kind.PODIUM, race.pk, at, BRIEFLY_FRESH_FOR):
        enqueue(tasks.post_news)


@write_transaction()
def send_test(chat: Chat) -> None:
    if not chat.posts.filter(kind=Kind.TEST, state=State.WAITING).exists():
        stale_at = clock.now() + BRIEFLY_FRESH_FOR
        chat.posts.create(kind=Kind.TEST, subject=str(uuid4()), stale_at=stale_at)
    enqueue(tasks.post_news)


@write_transaction()
def try_again(chat: Chat, post_id: int) -> None:
    failed = chat.posts.filter(pk=post_id, state__in=[State.WAITING, State.FAILED])
    now = clock.now()
    failed.update(state=State.WAITING, due_at=now, tries=0, stale_at=now + FRESH_FOR)
    enqueue(tasks.post_news)


def _final_days(lately: datetime) -> dict[str, datetime]:
    """Recent days whose dailies are all sealed and counted, with the time of the last sealing."""
    recent = Challenge.objects.visible().filter(closes_at__gt=lately - timedelta(1), voided_at=None)
    days: dict[str, list[Challenge]] = {}
    for daily in recent.exclude(day=None):
        days.setdefault(str(daily.day), []).append(daily)
    sealings = {day: max(daily.seals_at for daily in dailies) for day, dailies in days.items()}
    return {
        day: at
        for day, at in sealings.items()
        if lately < at <= clock.now()
        and not Attempt.objects.left_at(recent.filter(day=day)).exists()
    }


def _tell(
    chats: Iterable[Chat], kind: Kind, subject: Any, at: datetime, fresh_for: timedelta = FRESH_FOR
) -> bool:
    """Of something that happened at that time. False if none was owed it."""
    owed = {chat.pk for chat in chats if chat.wants(kind) and chat.since <= at}
    told = Post.objects.filter(chat__in=owed, kind=kind, subject=str(subject))
    owed = owed - set(told.values_list("chat", flat=True))
    stale_at = at + fresh_for
    if not owed or stale_at <= clock.now():
        return False
    with write_transaction():
        # A chat that was deleted meanwhile would fail the transaction, which may be a race's.
        remaining = Chat.objects.select_for_update(no_key=True).filter(pk__in=owed)
        Post.objects.bulk_create(
            [
                Post(chat=chat, kind=kind, subject=str(subject), stale_at=stale_at)
                for chat in remaining
            ],
            ignore_conflicts=True,
        )
    return True
