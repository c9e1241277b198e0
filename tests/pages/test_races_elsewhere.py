"""Where races show on the home page, a league's page and profiles."""

from datetime import timedelta

import pytest

from apps.core import clock
from apps.leagues import members
from apps.play.models import Attempt
from apps.races import hosting, joining, progress
from tests.pages.reading import links, words
from tests.support.clients import Caller
from tests.support.factories import finish, make_user
from tests.support.pool import fill_pool


@pytest.fixture
def bo(db):
    return make_user("bo")


def test_a_race_is_shown_to_its_own_people(caller, guest, user, bo, time_machine):
    time_machine.move_to(clock.now().replace(microsecond=0), tick=False)
    league = members.create_league(bo, "Ridge")
    members.join(user, league.invite_token)
    assert "/races/" in links(caller.get("/"))
    assert 'data-changes-in="43201"' in caller.get("/").text

    soon = clock.now() + timedelta(seconds=40)
    hosting.create_race(bo, "summit", title="Club night", league=league, starts_at=soon)
    hosting.create_race(bo, "summit", title="All comers", listed=True)
    hosting.create_race(bo, "summit", title="By link")

    def shown(viewer, path):
        page = words(viewer.get(path))
        return sorted(each for each in ("Club night", "All comers", "By link") if each in page)

    assert shown(guest, "/") == shown(Caller(make_user("cy")), "/") == ["All comers"]
    assert shown(caller, "/") == ["All comers", "Club night"]
    assert shown(Caller(bo), "/") == ["All comers", "By link", "Club night"]
    assert shown(caller, f"/leagues/{league.pk}/") == ["Club night"]
    for path, boards in (("/", "leaders"), (f"/leagues/{league.pk}/", "dailies")):
        page = caller.get(path).text
        assert 'data-countdown="40"' in page
        assert 'data-changes-in="41"' in page
        assert page.index('id="races"') < page.index(f'id="{boards}"')


def test_a_race_game_is_in_its_players_own_history_only(caller, guest, user, bo, time_machine):
    fill_pool()
    race = hosting.create_race(user, "summit", title="Secret duel", rounds=2)
    joining.join(bo, race.pk)
    hosting.start(user, race.pk)
    time_machine.shift(timedelta(seconds=6))
    progress.current(race.pk, user.pk)
    mine = Attempt.objects.get(user=user)
    assert caller.get(f"/attempts/{mine.pk}/").url == f"/races/{race.pk}/"
    finish(mine, 4)
    finish(Attempt.objects.get(user=bo), 1)
    progress.current(race.pk, user.pk)

    page = caller.get("/players/ada/")
    assert "Secret duel, round 1" in words(page)
    assert {f"/races/{race.pk}/", f"/attempts/{mine.pk}/review/"} <= set(links(page))
    for viewer in (guest, Caller(bo), Caller(make_user("cy"))):
        page = viewer.get("/players/ada/")
        assert "No finished games here." in words(page)
        assert not any(each in page.text for each in ("Secret", str(race.pk), str(mine.pk)))
    assert "of races you won 0, tied 0 and lost 1." in words(Caller(bo).get("/players/ada/"))
