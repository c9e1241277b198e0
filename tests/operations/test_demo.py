from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core import clock
from apps.play.models import Attempt
from apps.standings.boards import Leaderboard
from tests.support.factories import make_user


@pytest.mark.django_db(transaction=True)
def test_bots_fill_an_empty_site_once():
    make_user("root", is_staff=True)
    call_command("demo", days=2, stdout=StringIO())
    call_command("audit", stdout=StringIO())
    assert sum(Leaderboard(challenge).total > 0 for challenge in Challenge.objects.all()) == 6
    assert not Attempt.objects.exclude(ended_at__lte=clock.now()).exists()
    assert all(
        u.is_bot and u.username.startswith("bot-") for u in User.objects.filter(is_staff=False)
    )
    with pytest.raises(CommandError, match="already has"):
        call_command("demo")


@pytest.mark.django_db(transaction=True)
def test_a_site_with_real_players_is_refused(user):
    with pytest.raises(CommandError, match="real players"):
        call_command("demo")
    assert User.objects.get() == user
