from datetime import timedelta

import pytest

from apps.accounts.models import Invitation
from apps.accounts.players import Player
from apps.club import changes as club
from apps.core import clock
from apps.leagues import members
from apps.play import starts
from apps.scouting.models import EvidenceTotal
from apps.standings.targets import code_of
from tests.chats.steps import make_chat
from tests.seasons.steps import make_season
from tests.support.clients import Caller
from tests.support.coaching import give_coach, give_evidence
from tests.support.contests import attempt_in, ended_season, finished_race, lobby, running_race
from tests.support.factories import (
    finish,
    make_daily,
    make_organiser,
    make_special,
    make_user,
    start_free,
    start_ranked,
)
from tests.support.pool import fill_pool


@pytest.fixture
def visitors(user):
    """In the order of the tables' columns."""
    root = make_user("root", is_staff=True, is_superuser=True)
    return [Caller(person) for person in (None, user, make_user("other"), make_organiser(), root)]


@pytest.fixture
def private(settings):
    settings.PRIVATE = settings.INVITATION_ONLY = True


@pytest.fixture
def ids(user):
    with clock.pretend(clock.now() - timedelta(days=2)):
        sealed = make_special(best_line="4 d")
        public = finish(start_ranked(user, sealed), 1)
    give_evidence(give_coach(public, {0: 50}), 9)
    daily, league = make_daily(), members.create_league(user, "Ridge")
    members.join(friend := make_user("friend"), league.invite_token)
    raced, kept = finished_race(user, friend), finished_race(user, friend, league=league)
    racing = running_race(user, friend, allows_watching=True)
    fill_pool(count=1)
    club.change()  # Or the admin would lead to the first-run page.
    tomorrow = clock.now() + timedelta(days=1)
    things = {
        "player": user,
        "open": daily,
        "sealed": sealed,
        "scheduled": make_special(title="Surprise", opens_at=tomorrow),
        "draft": make_special(title="Surprise", published=False),
        "running": start_ranked(user, daily),
        "held": finish(start_ranked(user, make_special()), 1),
        "public": public,
        "practice": starts.practise_seed(Player(user.pk), "summit", "a"),
        "league": league,
        "season": ended_season(league, user),
        "coming_season": make_season(league, after=2),
        "lobby": lobby(user, friend),
        "racing": racing,
        "raced": raced,
        "kept": kept,
        "in_round": attempt_in(racing, user),
        "after_round": attempt_in(raced, user),
        "in_kept": attempt_in(kept, user),
        "chat": make_chat("json://127.0.0.1"),
        "evidence": EvidenceTotal.objects.get(),
    }
    tokens = {"league_token": league.invite_token, "invitation": Invitation.objects.create().token}
    tokens["code"] = code_of(finish(start_free(friend), 1))
    return {name: thing.pk for name, thing in things.items()} | tokens
