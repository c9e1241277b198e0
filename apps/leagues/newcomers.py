"""On a site that is by invitation, staff can let a league's link serve as one."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from apps.leagues.members import MAX_MEMBERS
from apps.leagues.models import League

SESSION_KEY = "league_invitation"


def remember_link(request: HttpRequest, league: League) -> None:
    if settings.INVITATION_ONLY and league.admits_newcomers and request.user.is_anonymous:
        request.session[SESSION_KEY] = league.invite_token


def came_by_link(*, request: HttpRequest, **_: Any) -> bool:
    """The link must still work, and its league must still have room."""
    token = request.session.get(SESSION_KEY)
    leagues = League.objects.filter(invite_token=token, admits_newcomers=True) if token else []
    return any(league.memberships.count() < MAX_MEMBERS for league in leagues)
