"""Exporting, suspending, renaming and deleting an account."""

import json
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import F

from apps.accounts.models import User
from apps.leagues import members
from apps.leagues.boards import mark_leagues_changed
from apps.leagues.models import League
from apps.play.endings import expire_overdue
from apps.play.models import Attempt
from apps.play.signals import results_changed
from apps.standings.models import Board


def export_games(user: User, *, secret: bool) -> Iterator[str]:
    """JSON Lines: the games whose cards are still secret, without them; or all the others."""
    attempts = Attempt.objects.filter(user=user)
    expire_overdue(attempts)
    for attempt in attempts.select_related("challenge").order_by("began_at").iterator():
        if attempt.cards_are_secret == secret:
            yield json.dumps(_record(attempt, secret=secret)) + "\n"


def _record(attempt: Attempt, *, secret: bool) -> dict[str, Any]:
    record = {
        "id": str(attempt.pk),
        "game": attempt.game,
        "mode": attempt.mode,
        "challenge": attempt.challenge and attempt.challenge.title,
        "began_at": attempt.began_at.isoformat(),
        "ended_at": attempt.ended_at and attempt.ended_at.isoformat(),
        "ending": attempt.ending or None,
        "moves": attempt.entries,
    }
    if secret:
        return record | {"view": attempt.playthrough.position.view()}
    return record | {"seed": attempt.seed, "deck": attempt.deck}


@transaction.atomic
def set_suspended(user: User, *, suspended: bool) -> None:
    """Sessions and open sockets stop working at once. Results stand, unless they are removed."""
    user.is_active = not suspended
    user.save(update_fields=["is_active"])
    mark_leagues_changed(user.pk)


@transaction.atomic
def note_new_name(user: User) -> None:
    """Boards show names, so theirs have changed. Viewers find out at the next poll."""
    mark_leagues_changed(user.pk)
    Board.objects.filter(challenge__result__user=user).update(version=F("version") + 1)


@transaction.atomic
def delete_account(user: User) -> None:
    attempts = Attempt.objects.filter(user=user)
    attempts.update(removal_reason="The account was deleted.")
    results = list(attempts.played().select_related("challenge"))
    results_changed.send(Attempt, user_id=user.pk, attempts=results)
    for league in League.objects.of(user.pk).order_by("pk"):
        members.leave(user, league)
    user.delete()
