"""Runs inside a site's own Django, through `Site.call`."""

import json

from allauth.socialaccount.models import SocialApp
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connection

from apps.accounts.models import Email, Invitation, User, in_two_weeks
from apps.accounts.tokens import make_token
from apps.challenges.models import Challenge, Disclosure
from apps.club import changes
from apps.club.models import LogoPicture
from apps.leagues import members
from apps.play.models import Attempt
from apps.scouting.models import Evidence, EvidenceTotal
from apps.seasons.models import DailyPoints
from tests.chats.steps import make_chat
from tests.seasons.steps import make_season
from tests.support.contests import ended_season, finished_race


def furnish():
    """Puts a row in each table that play alone leaves empty."""
    admin, challenge = User.objects.create_superuser("keeper"), Challenge.objects.first()
    admin.groups.add(Group.objects.get_or_create(name="Stewards")[0])
    admin.user_permissions.add(Permission.objects.last())
    admin.emailaddress_set.create(email="keeper@example.org", verified=True)
    identity = admin.socialaccount_set.create(provider="https://id.example.org", uid="7")
    # The site leaves these two of allauth's tables empty.
    identity.socialtoken_set.create(token="none", app=SocialApp.objects.create(name="Unused"))
    make_token(admin, "Results bot", "read")
    Invitation.objects.create(note="For Zoë 🏔")
    changes.change(notice="Zoë’s 🏔")
    LogoPicture.objects.create(kind="512", logo="any", png=bytes(range(256)))
    Email.objects.create(to="keeper@example.org", subject="Later", due_at=in_two_weeks())
    Disclosure.objects.create(user=admin, deck=challenge.deck)
    league, leaver = members.create_league(admin, "Ridge"), User.objects.create_user("leaver")
    members.leave(leaver, members.join(leaver, league.invite_token))
    ended_season(league, admin, days_ago=3)
    running = make_season(league)
    DailyPoints.objects.create(season=running, challenge=challenge, user_ids=[], points=[])
    make_chat("json://127.0.0.1", results=False, special=False, podium=False).posts.create(
        kind="test", subject="1", state="sent", due_at=None, stale_at=in_two_weeks()
    )
    finished_race(admin, bots=["easy"])
    LogEntry.objects.log_actions(admin.pk, [challenge], ADDITION)


def make_admin(name):
    User.objects.filter(username=name).update(is_staff=True, is_superuser=True)


def furnish_attempt(attempt_id):
    """The same for the rows that belong to an attempt."""
    attempt = Attempt.objects.get(pk=attempt_id)
    attempt.progress_set.create(
        at=0, user=attempt.user, move="d", solved=False, tries=1, answered_at=attempt.ended_at
    )
    Evidence.objects.create(attempt=attempt, version=0, weight=1.25, moves=[{"at": 0}])
    EvidenceTotal.objects.create(
        user=attempt.user, game=attempt.game, version=0, weight=1.25, dailies=1
    )


def every_row():
    """By table, in a form that is the same on both databases. `str` keeps microseconds."""
    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    assert set(connection.introspection.table_names()) == {*models, "django_migrations"}
    return {
        table: sorted(
            json.dumps(row, sort_keys=True, default=str) for row in model._base_manager.values()
        )
        for table, model in models.items()
    }
