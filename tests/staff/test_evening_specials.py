"""A special can be announced ahead, and can have another extra time than an hour."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.challenges.models import Challenge
from apps.core import clock
from apps.operations import backlog
from apps.play.models import Attempt
from tests.staff.test_deals import draft, edit, publish, submit
from tests.support.clients import Caller
from tests.support.factories import make_special, make_user, play, start_ranked

MINUTE, TICK = timedelta(minutes=1), timedelta(microseconds=1)
EVENING = {"opens_at": "2027-03-15 20:00", "closes_at": "2027-03-15 20:08"}


def test_an_announcement_gives_the_title_and_time_and_nothing_else(organiser, guest, time_machine):
    special = draft(
        organiser, title="Quiz <night>", description="Prizes", announced="on", **EVENING
    )
    assert guest.read("challenges/announced/").json() == []

    publish(organiser, special)
    announcement = {"title": "Quiz <night>", "opens_at": "2027-03-15T20:00:00Z"}
    assert guest.read("challenges/announced/").json() == [announcement]
    home = guest.get("/").text
    assert "Quiz &lt;night&gt;" in home
    assert not any(each in home for each in ("Prizes", str(special.pk), special.commitment))
    assert "Quiz" not in guest.read("challenges/today/").text
    assert guest.read(f"challenges/{special.pk}/").status_code == 404

    time_machine.move_to(special.opens_at, tick=False)
    assert guest.read("challenges/announced/").json() == []
    assert "Quiz" in guest.read("challenges/today/").text


def test_an_announcement_can_be_taken_back(organiser, guest):
    special = draft(organiser, announced="on", extra_time="5", **EVENING)
    publish(organiser, special)

    edit(organiser, special)

    assert guest.read("challenges/announced/").json() == []
    assert special.extra_time == 5 * MINUTE


@pytest.mark.parametrize("minutes", [0, 1, 60, 1440])
def test_everything_is_sealed_at_the_end_of_the_extra_time(db, time_machine, minutes):
    special = make_special(closes_at=clock.now() + 8 * MINUTE, extra_time=minutes * MINUTE)
    player = Caller(make_user())
    play(start_ranked(player.user, special), ["d"])
    seals_at = special.closes_at + minutes * MINUTE

    for instant, is_sealed in ((seals_at - TICK, False), (seals_at, True)):
        time_machine.move_to(instant, tick=False)
        assert Challenge.objects.sealed().contains(special) == is_sealed
        assert Attempt.objects.overdue().exists() == is_sealed
        backlog.work()
        assert Attempt.objects.get().over == is_sealed
        document = player.read(f"challenges/{special.pk}/").json()
        assert ("deck" in document) == is_sealed
        assert document["seals_at"] == seals_at.isoformat().replace("+00:00", "Z")
    assert player.read(f"challenges/{special.pk}/leaderboard/").json()["total"] == 1


@pytest.mark.parametrize(
    ("typed", "minutes"), [("", 60), ("0", 0), (" 15 ", 15), ("5 min", 5), ("2 Minutes", 2)]
)
def test_extra_time_is_read_as_typed(organiser, typed, minutes):
    assert draft(organiser, extra_time=typed).extra_time == minutes * MINUTE


@pytest.mark.parametrize("typed", ["-1", "1441", "1.5", "1h", "soon", "9" * 5000])
def test_other_extra_times_are_refused(organiser, typed):
    assert "whole number of minutes, from 0 to 1440" in submit(organiser, extra_time=typed).text
    assert not Challenge.objects.filter(published=False).exists()


def test_an_open_special_keeps_its_extra_time(organiser):
    special = make_special(extra_time=0 * MINUTE)

    assert "its extra time is fixed" in edit(organiser, special, extra_time="30").text
    assert edit(organiser, special, title="Renamed").status_code == 302
    assert (special.title, special.extra_time) == ("Renamed", 0 * MINUTE)


@pytest.mark.parametrize("choice", [{"extra_time": "0"}, {"announced": "on"}])
def test_a_daily_has_neither_choice(organiser, choice):
    assert "Only a special can be" in submit(organiser, day="2027-03-20", **choice).text


def test_the_command_has_both_choices(db):
    given = ["--game=summit", "--title=Late", "--opens-at=2027-03-15 20:00", "--allow-unproved"]
    with pytest.raises(CommandError, match="--extra-time: Give a whole number"):
        call_command("schedule_deal", *given, "--extra-time=1h")

    call_command("schedule_deal", *given, "--extra-time=0", "--announced", stdout=StringIO())

    special = Challenge.objects.get(title="Late")
    assert (special.announced, special.seals_at) == (True, special.closes_at)
