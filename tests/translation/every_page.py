"""An address for each page of the URLconf. A new route is included unless it is listed here."""

import re

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Group
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from apps.accounts.models import Invitation, User
from apps.challenges.models import Challenge
from apps.games.registry import GAMES
from apps.leagues import members
from apps.oidc import links
from apps.play.models import Attempt
from apps.scouting.models import EvidenceTotal
from apps.staff.models import StaffAction
from apps.standings.targets import code_of
from tests.chats.steps import make_chat
from tests.pages.histories import give_history, past_dailies
from tests.seasons.steps import make_season
from tests.support.coaching import give_coach, give_evidence
from tests.support.contests import finished_race
from tests.support.factories import (
    finish,
    make_daily,
    make_special,
    start_free,
)
from tests.support.vectors import WINS

TITLE, REASON = "Γιορτή", "Λάθος"

# The routes that never answer a GET with a page of their own. Every other one must.
NO_PAGE = re.compile(
    r"""
    # Data.
    api/v1/.* | api/schema/ | bundle/.* | healthz | account/export/.*
    | admin/(jsi18n|autocomplete)/ | manifest.webmanifest | worker.js | version | previews/.*
    | .*/standings.{kind} | logo/.*
    # Buttons and redirects.
    | challenges/{id}/practice/ | leagues/{id}/(leave|renew|revoke|remove/{name})/ | how-to-play/
    | leagues/{id}/seasons/{season_id}/call-off/ | account/tokens/{id}/revoke/
    | accounts/invitation/.* | admin/(login|logout)/ | admin/r/.* | admin/{url} | .*/{object_id}/
    # What this site has switched off, or lets nobody do.
    | accounts/.*/code/.* | accounts/password/set/ | accounts/oidc/.*
    | admin/(leagues/league|play/attempt|races/race|scouting/evidencetotal|staff/staffaction)
      /(add|{object_id}/delete)/
    """,
    re.VERBOSE,
)
# For superusers. Django leaves some of their text in English, such as the names of permissions.
DJANGOS_OWN = re.compile(r"admin/auth/group/|admin/accounts/user/{id}/password/")


def routes(patterns=None, prefix=""):
    """Such as `leagues/{id}/`."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(
            r"%\((\w+)\)s", r"{\1}", normalize(pattern.pattern.regex.pattern)[0][0]
        )
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def every_page(user, league):
    """Fills the site, and yields each route with an address."""
    yesterdays, *_ = dailies = past_dailies(1)
    Challenge.objects.update(best_line=" ".join(WINS["summit"]["moves"]), par=4_321, fair_score=1)
    give_history(user, dailies, free=2)
    for game in GAMES:
        make_daily(game)
    other = User.objects.create_user("Βίκυ")
    members.join(other, league.invite_token)
    address = EmailAddress.objects.create(user=other, email="b@example.com")
    attempt = Attempt.objects.get(challenge=yesterdays)
    give_evidence(give_coach(attempt, {0: 50}), 99)
    draft = make_special(title=TITLE, published=False)
    Group.objects.update(name="Ομάδα")
    race = finished_race(user, other, title=TITLE)
    chat = make_chat("json://127.0.0.1", service=TITLE)
    chat.posts.create(
        kind="test", stale_at=race.created_at, state="failed", due_at=None, cause="busy"
    )
    ids = {
        "admin/chats/": chat.pk,
        "races/": race.pk,
        "admin/races/": race.pk,
        "challenges/": yesterdays.pk,
        "attempts/": attempt.pk,
        "leagues/": league.pk,
        "admin/accounts/user/": other.pk,
        "admin/accounts/invitation/": Invitation.objects.create(note=TITLE).pk,
        "admin/staff/": StaffAction.objects.create(actor=other, subject=TITLE, action=REASON).pk,
        "admin/leagues/": league.pk,
        "admin/play/": attempt.pk,
        "admin/scouting/": EvidenceTotal.objects.get().pk,
        "admin/challenges/": draft.pk,
    }
    values = {
        "game": "summit",
        "slug": "month",
        "number": yesterdays.number,
        "code": code_of(finish(start_free(other), 3)),
        "name": user.username,
        "token": league.invite_token,
        "season_id": make_season(league, after=1).pk,
        "app_label": "challenges",
        "uidb36": user_pk_to_url_str(other),
    }
    keys = {
        True: EmailConfirmationHMAC(address).key,
        False: default_token_generator.make_token(other),
    }

    pages = [
        route for route in routes() if not (NO_PAGE.fullmatch(route) or DJANGOS_OWN.match(route))
    ]
    assert {"", "leagues/{id}/", "admin/play/attempt/", "accounts/login/"} < set(pages)
    # Someone else's link with a key signs the visitor out, so those come last.
    for route in sorted(pages, key=lambda route: "{key}" in route):
        id = next((pk for start, pk in ids.items() if route.startswith(start)), None)
        path = "/" + route.format(id=id, object_id=id, key=keys["email" in route], **values)
        yield route, links.path_for(other) if route.startswith("accounts/link/") else path
