"""What becomes of a race when an account, a league or staff change something."""

import json
from functools import partial

import pytest
from django.urls import reverse

from apps.accounts.moderation import note_new_name, set_suspended
from apps.deal_pool.models import Deal
from apps.leagues import members
from apps.operations import backlog
from apps.personal_data.deletion import delete_account
from apps.play.models import Attempt
from apps.races import auditing
from apps.races.models import Race, Round
from tests.races.racing import Racing, column, league_of
from tests.support.clients import Caller, refusal
from tests.support.factories import make_organiser
from tests.support.pool import fill_pool
from tests.support.vectors import WINS

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def staff():
    return Caller(make_organiser())


@pytest.mark.parametrize("how", ["suspended", "deleted", "out of the league"])
def test_a_host_who_can_no_longer_race_holds_nothing_up(ada, ben, deals, wait, how):
    league = league_of(ben, ada)
    race = Racing(ada, ben, rounds=2, league=str(league.pk)).begin(wait)
    race.play(ada, 9)
    race.finish(ben, 1)
    before = race.read(ben)["version"]
    if how == "suspended":
        set_suspended(ada.user, suspended=True)
    elif how == "deleted":
        delete_account(ada.user)
    else:
        members.remove_member(ben.user, league, ada.user)
    after = race.read(ben)
    assert (after["state"], after["host"], after["version"] > before) == ("between", "ben", True)
    assert column(after, "points") == ({"ben": 1} if how == "deleted" else {"ada": 2, "ben": 1})
    assert refusal(race.get(ada)) == (404, "not_found")
    assert ada.read("races/").json() == []
    assert Race.objects.get().player_count == 1


@pytest.mark.parametrize("end", [partial(set_suspended, suspended=True), delete_account])
def test_hosting_passes_on_from_one_who_does_not_play(ada, ben, end):
    race = Racing(ada, ben, host_plays=False)
    assert auditing.faults_of(race.id) == []
    end(ada.user)
    assert race.read(ben).items() >= {"host": "ben", "host_plays": True}.items()
    assert auditing.faults_of(race.id) == []


def test_a_new_name_shows_under_a_new_version(ada, ben):
    race = Racing(ada, ben)
    before = race.read()["version"]
    ben.user.username = "benedict"
    ben.user.save()
    note_new_name(ben.user)
    after = race.read()
    assert (list(column(after, "rank")), after["version"] > before) == (["ada", "benedict"], True)


def test_a_race_goes_with_its_league_and_its_games_stay_private(ada, ben, guest, deals, wait):
    league = league_of(ada)
    race = Racing(ada, league=str(league.pk), bots=["easy"]).begin(wait)
    attempt = race.finish(ada, 3)
    assert race.stage() == ("finished", 1)
    members.leave(ada.user, league)
    assert [race.get(who).status_code for who in (ada, ben, guest)] == [404] * 3
    assert ada.read("races/").json() == []
    assert ada.get("/players/ada/").status_code == 200
    assert ada.get(f"/attempts/{attempt.pk}/review/").status_code == 200
    backlog.work()
    assert not Race.objects.exists()
    assert not auditing.rebuild(race.id)
    assert list(Attempt.objects.all()) == [attempt]
    statuses = [who.read(f"attempts/{attempt.pk}/").status_code for who in (ada, ben, guest)]
    assert statuses == [200, 404, 404]
    assert ada.get(f"/attempts/{attempt.pk}/review/").status_code == 200


def test_staff_rename_and_unlist_a_race_and_its_host_cannot_undo_that(ada, staff, deals, wait):
    race = Racing(ada, title="Something rude", listed=True)
    page = reverse("admin:races_race_change", args=[race.id])
    assert "Something rude" in staff.get(reverse("admin:races_race_changelist") + "?q=AD").text
    assert "control" in staff.post(page, {"title": "a\x07", "listed": "on"}).text
    before = race.read()["version"]
    assert staff.post(page, {"title": "Friday"}).status_code == 302
    staff.post(page, {"title": "Friday", "listed": "on"})
    after = race.read()
    assert (after["title"], after["listed"], after["version"] > before) == ("Friday", False, True)

    race.do("settings", title="Friday", listed=False, minutes=1)
    race.begin(wait).finish(ada)
    race.id = race.do("rematch")["id"]
    assert refusal(race.call("settings", listed=True)) == (403, "forbidden")
    assert refusal(race.call("settings", title="Something rude")) == (403, "forbidden")


def test_staff_remove_a_result_as_they_do_any_other(ada, ben, staff, deals, wait):
    race = Racing(ada, ben).begin(wait)
    race.finish(ada, 2)
    attempt = race.finish(ben)
    before = race.read()
    page = reverse("admin:attempt", args=[attempt.pk])
    assert page in staff.get(reverse("admin:races_race_change", args=[race.id])).text
    assert "Remove the result" in staff.get(page).text
    staff.post(page, {"do": "remove", "reason": "A second name"})
    after = race.read()
    assert (column(after, "points"), column(after, "score")["ben"]) == ({"ada": 1, "ben": 0}, 0)
    assert after["version"] > before["version"]
    assert "A second name" in ben.read(f"attempts/{attempt.pk}/summary/").json()["exclusion"]
    staff.post(page, {"do": "restore"})
    assert race.read()["players"] == before["players"]


def test_the_download_has_a_players_races(ada, ben, deals, wait):
    race = Racing(ada, ben, title="Friday").begin(wait)
    race.finish(ada, 2)
    attempt = race.finish(ben)
    race.read()
    download = json.loads(b"".join(ben.get("/account/export/everything/").streaming_content))
    [own] = download["races"]
    assert (own["title"], own["points"], own["rank"], own["is_host"]) == ("Friday", 2, 1, False)
    assert own["attempts"] == {"1": str(attempt.pk)} == {"1": download["games"][0]["id"]}


@pytest.mark.parametrize(
    ("model", "damage", "fault"),
    [
        (Round, {"seed": "another"}, "not those of the seed"),
        (Round, {"over": False}, "whether it has ended"),
        (Attempt, {"seed": "another"}, "the round's cards"),
        (Attempt, {"round_ends_at": None}, "does not end with the round"),
        (Attempt, {"ending": "", "ended_at": None}, "still under way"),
        (Race, {"rounds": 2}, "should have 2"),
        (Race, {"state": "countdown"}, "before their time"),
        (Race, {"player_count": 7}, "counts 7 players"),
        (Race, {"host": None}, "its host"),
    ],
)
def test_the_audit_finds_damage_and_rebuild_mends_what_is_derived(ada, wait, model, damage, fault):
    fill_pool(count=1)
    Deal.objects.update(seed=WINS["summit"]["seed"])
    race = Racing(ada, bots=["easy"]).begin(wait)
    race.finish(ada, 3)
    race.read()
    assert (auditing.faults_of(race.id), auditing.rebuild(race.id)) == ([], False)
    model.objects.update(**damage)
    assert fault in " ".join(auditing.faults_of(race.id))
    is_derived = bool(damage.keys() & {"player_count", "host"})
    assert auditing.rebuild(race.id) == is_derived
    assert (auditing.faults_of(race.id) == []) == is_derived
