"""What a player can download. No file holds a card that is still secret."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount

from apps.accounts.models import Token, User
from apps.core.storage.database import in_chunks
from apps.engine.position import View
from apps.leagues.models import Membership, PastMembership
from apps.play.endings import expire_overdue
from apps.play.models import Attempt, Unreplayable
from apps.puzzles.models import Progress
from apps.races.downloads import races_of
from apps.seasons.documents import standings_of


def export_everything(user: User) -> Iterator[str]:
    """One JSON document, written a game at a time."""
    yield f'{{"account": {json.dumps(_account(user))},\n"leagues": {json.dumps(_leagues(user))},'
    yield from _json_list("games", map(_record, _attempts(user)))
    answers = in_chunks(Progress.objects.filter(user=user), "answered_at")
    left = in_chunks(PastMembership.objects.filter(user=user).select_related("league"))
    for name, items in (
        ("puzzles", map(_puzzle, answers)),
        ("past_leagues", map(_past_league, left)),
        ("seasons", standings_of(user.pk)),
        ("races", races_of(user.pk)),
    ):
        yield ","
        yield from _json_list(name, items)
    yield "}\n"


def export_games(user: User, *, secret: bool) -> Iterator[str]:
    """JSON Lines: the games whose cards are still secret, without them; or all the others."""
    for attempt in _attempts(user):
        if attempt.cards_are_secret == secret:
            yield json.dumps(_record(attempt)) + "\n"


def _json_list(name: str, items: Iterable[dict[str, Any]]) -> Iterator[str]:
    yield f'\n"{name}": ['
    for number, item in enumerate(items):
        yield ("," if number else "") + "\n" + json.dumps(item)
    yield "\n]"


def _account(user: User) -> dict[str, Any]:
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    return {
        "player": user.username,
        "joined_at": user.date_joined.isoformat(),
        "last_signed_in_at": user.last_login and user.last_login.isoformat(),
        "emails": list(addresses.values("email", "verified", "primary")),
        "identities": [
            {"issuer": identity.provider, **identity.extra_data}
            for identity in SocialAccount.objects.filter(user=user).order_by("pk")
        ],
        "bot": user.is_bot,
        "language": user.language or None,
        "tokens": [_token(token) for token in user.tokens.all()],
    }


def _token(token: Token) -> dict[str, Any]:
    return {
        "name": token.name,
        "scope": token.scope,
        "created_at": token.created_at.isoformat(),
        "last_used_at": token.last_used_at and token.last_used_at.isoformat(),
    }


def _leagues(user: User) -> list[dict[str, Any]]:
    return [
        {
            "id": str(membership.league.pk),
            "name": membership.league.name,
            "is_owner": membership.league.owner_id == user.pk,
            "joined_at": membership.joined_at.isoformat(),
        }
        for membership in Membership.objects.filter(user=user).select_related("league")
    ]


def _past_league(membership: PastMembership) -> dict[str, Any]:
    return {
        "id": str(membership.league.pk),
        "name": membership.league.name,
        "joined_at": membership.joined_at.isoformat(),
        "left_at": membership.left_at.isoformat(),
    }


def _puzzle(progress: Progress) -> dict[str, Any]:
    return {
        "attempt": str(progress.attempt_id),
        "at": progress.at,
        "move": progress.move or None,
        "solved": progress.solved,
        "tries": progress.tries,
        "answered_at": progress.answered_at.isoformat(),
    }


def _attempts(user: User) -> Iterator[Attempt]:
    expire_overdue(user.pk)
    return in_chunks(Attempt.objects.filter(user=user).select_related("challenge"), "began_at")


def _record(attempt: Attempt) -> dict[str, Any]:
    view = _view(attempt) if attempt.cards_are_secret or not attempt.over else None
    record = {
        "id": str(attempt.pk),
        "game": attempt.game,
        "mode": attempt.mode,
        "deal": attempt.deal,
        "challenge": attempt.challenge and attempt.challenge.display_title,
        "began_at": attempt.began_at.isoformat(),
        "ended_at": attempt.ended_at and attempt.ended_at.isoformat(),
        "ending": attempt.ending or None,
        "moves": attempt.entries,
        "score": attempt.score if attempt.over else view and view["score"],
        "counts": attempt.counts,
        "removal_reason": attempt.removal_reason or None,
    }
    if attempt.cards_are_secret:
        return record | {"view": view}
    return record | {"seed": attempt.seed, "deck": attempt.deck}


def _view(attempt: Attempt) -> View | None:
    with suppress(Unreplayable):
        return attempt.playthrough.position.view()
    return None
