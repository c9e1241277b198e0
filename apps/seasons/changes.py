"""What seasons do when a past result changes, or an account goes."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import TruncDate

from apps.core import clock
from apps.leagues.boards import mark_leagues_changed
from apps.leagues.models import PastMembership, leagues_showing
from apps.play.models import Attempt
from apps.seasons.ending import store_due_seasons_of
from apps.seasons.models import DailyPoints, Season, Standing

# After a change of time zone, a daily can open this long before its day.
_EARLIEST_OPENING = timedelta(days=2)


def store_before_change(*, attempt_id: UUID, **_: Any) -> None:
    for user_id in (
        Attempt.objects.for_boards().filter(pk=attempt_id).values_list("user", flat=True)
    ):
        store_due_seasons_of(user_id)


def note_results(*, user_id: int, attempts: list[Attempt], **_: Any) -> None:
    """An open daily has no points kept, so the usual result costs nothing here."""
    challenges = [each.challenge for each in attempts if each.mode_rules.on_board]
    if closed := [each for each in challenges if each and each.day and each.state != "open"]:
        _forget_points(user_id, challenge__in=closed)


def forget_player(user_id: int) -> None:
    """Call in the transaction that deletes the account, before it leaves its leagues."""
    _forget_points(user_id)
    Standing.objects.filter(user=user_id).update(user=None)


def _forget_points(user_id: int, **among: Any) -> None:
    if league_ids := leagues_showing(user_id):
        # First, so that a reader who is counting now does not keep what they found.
        mark_leagues_changed(user_id)
        DailyPoints.objects.filter(season__league__in=league_ids, **among).delete()


def needless_past_memberships() -> QuerySet[PastMembership]:
    """Those that ended before any daily of an unfinished season, or of one yet to be planned."""
    old = PastMembership.objects.filter(left_at__lt=clock.now() - _EARLIEST_OPENING)
    needing = Season.objects.unfinished().filter(
        league=OuterRef("league"), first_day__lte=OuterRef("latest_day")
    )
    return old.annotate(latest_day=TruncDate(F("left_at") + _EARLIEST_OPENING)).exclude(
        Exists(needing)
    )
