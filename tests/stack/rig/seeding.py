"""Runs inside a site's own Django, through `Site.call`."""

from datetime import timedelta
from uuid import uuid4

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from apps.accounts.models import User
from apps.challenges.deals import deal_fields
from apps.challenges.models import Challenge, Source
from apps.core import clock
from apps.play.models import Attempt, Mode
from tests.support.waiting import eventually


def wait_for_deals(seconds: float) -> None:
    # The rest of this module also runs inside release 1, which has no such functions.
    from apps.deal_pool.pool import games_in_need
    from apps.operations.upkeep import deals_due

    eventually(lambda: not deals_due() and not games_in_need(), seconds)


def fill_shelves() -> None:
    """Or the worker would add a deal at each sweep, for the site's first hour."""
    from apps.deal_pool import dealing, shelves

    while short := shelves.short():
        dealing.add_to_shelf(*short[0])


@transaction.atomic
def accounts(count: int) -> list[tuple[str, str]]:
    """Names with their session keys. Signing up would spend a while hashing each password."""
    return [_signed_in(User.objects.create_user(f"p{uuid4().hex[:11]}")) for _ in range(count)]


@transaction.atomic
def sessions(names: list[str], password: str | None) -> list[tuple[str, str]]:
    users = [User.objects.get(username=name) for name in names]
    for user in users if password else ():
        user.set_password(password)
        user.save()
    return [_signed_in(user) for user in users]


def _signed_in(user: User) -> tuple[str, str]:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return user.username, str(session.session_key)


def special(game: str, seed: str) -> str:
    """An open challenge on known cards, which leaves the worker nothing to do."""
    challenge = Challenge.objects.create(
        game=game,
        title=seed,
        opens_at=clock.now(),
        closes_at=clock.now() + timedelta(days=1),
        published=True,
        source=Source.SECRET,
        **deal_fields(game, seed) | {"appraised": True},
    )
    return str(challenge.pk)


def specials(game: str, seed: str, count: int) -> list[str]:
    return [special(game, seed) for _ in range(count)]


@transaction.atomic
def one_move_left(challenge_ids: list[str], logs: list[str]) -> list[tuple[str, str, str]]:
    """New players' names and session keys, each with a ranked attempt at all but a log's end."""
    seats = []
    for id, log, (name, session) in zip(challenge_ids, logs, accounts(len(logs)), strict=True):
        challenge, moves = Challenge.objects.get(pk=id), log.split()[:-1]
        attempt = Attempt.objects.create(
            user=User.objects.get(username=name),
            mode=Mode.RANKED,
            challenge=challenge,
            log=" ".join(moves),
            seq=len(moves),
            **{field: getattr(challenge, field) for field in ("game", "seed", "deck")},
        )
        seats.append((name, session, str(attempt.pk)))
    return seats
