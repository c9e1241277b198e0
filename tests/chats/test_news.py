"""What each chat is told, and when."""

import re
from datetime import timedelta

import pytest

from apps.challenges.models import Challenge
from apps.chats import news
from apps.chats.models import Chat, Post
from apps.core import brand, clock
from apps.leagues import members
from apps.operations import backlog
from apps.personal_data.deletion import delete_account
from tests.chats.steps import make_chat, sweep
from tests.seasons.steps import begin, make_season, score
from tests.support.contests import finished_race
from tests.support.factories import make_daily, make_special, make_user

SITE = "https://cards.example.org"
# From noon.
UNTIL_SEALING = {"hours": 13}


def play_daily(**levels):
    daily = make_daily()
    for name, level in levels.items():
        score(make_user(name), daily, level)
    return daily


def places(text):
    return re.findall(r"^([🥇🥈🥉👑] .*) ·", text, re.MULTILINE)


def test_a_days_results_are_posted_once_when_they_are_final(chat, endpoint, wait):
    brand.adopt(brand.Brand(name="Chess & Co"))
    daily = play_daily(ana_b=3, José=2, cy=2, dee=1)
    wait(hours=12, minutes=59)
    sweep()
    assert not endpoint.posts
    wait(minutes=1)
    sweep()
    sweep()
    [text] = endpoint.texts
    assert text.startswith(f"📣 Chess & Co · Results of {daily.day.day} ")
    assert "Summit Solitaire #1 · 4 players" in text
    assert places(text) in (["🥇 ana_b", "🥈 José and cy"], ["🥇 ana_b", "🥈 cy and José"])
    assert text.endswith(f"\n{SITE}/summit/1")
    assert not {daily.seed, *daily.cards} & set(text.split())


def test_a_large_tie_is_cut_short(chat, endpoint, wait):
    play_daily(**dict.fromkeys(["ann", "bob", "cat", "dan", "eve", "fay"], 2), gus=1)
    wait(**UNTIL_SEALING)
    sweep()
    [first] = places(endpoint.texts[0])
    assert re.fullmatch(r"🥇 (\w+, ){3}\w+ and 2 others", first)


def test_results_wait_for_unfinished_games_to_be_counted(chat, endpoint, wait, user):
    begin(user, play_daily(ben=1), 2)
    wait(**UNTIL_SEALING)
    sweep()
    assert not endpoint.posts
    backlog.work()
    sweep()
    assert places(endpoint.texts[0]) == ["🥇 ada", "🥈 ben"]


def test_a_day_that_nobody_played_or_that_was_cancelled_is_not_posted(chat, endpoint, wait):
    make_daily("sunflower")
    Challenge.objects.filter(pk=play_daily(ben=1).pk).update(voided_at=clock.now())
    wait(**UNTIL_SEALING)
    sweep()
    assert not endpoint.posts
    assert Post.objects.get().state == "empty"


def test_a_new_chat_hears_no_old_news(endpoint, wait):
    play_daily(ben=1)
    make_special()
    wait(hours=14)
    make_chat(endpoint.address)
    sweep()
    assert not Post.objects.exists()


def test_after_a_long_outage_only_the_last_day_is_posted(chat, endpoint, wait, user):
    finished_race(user, bots=["easy"])
    for name in ("ben", "cy", "dee"):
        play_daily(**{name: 1})
        wait(days=1)
    sweep()
    assert [places(text) for text in endpoint.texts] == [["🥇 dee"]]
    assert Post.objects.get(kind="podium").cause == "late"


def test_a_special_is_posted_as_it_opens_and_no_sooner(chat, endpoint, wait):
    special = make_special(
        title="Friday", opens_at=clock.now() + timedelta(hours=1), announced=True
    )
    make_special(title="A draft", published=False)
    make_special(title="Cancelled", voided_at=clock.now())
    sweep()
    assert not endpoint.posts
    wait(hours=1)
    sweep()
    [text] = endpoint.texts
    assert "Friday · Summit" in text
    assert text.endswith(SITE + special.short_path)


def test_a_leagues_news_goes_to_its_own_chat_alone(
    chat, endpoint, other_endpoint, league, user, wait
):
    make_chat(other_endpoint.address, league=league)
    stranger = make_user("zed")
    make_chat(
        f"{endpoint.address}/2", league=members.create_league(stranger, "Others"), results=False
    )
    season, daily = make_season(league, days=1, games=["summit"], title="Cup"), make_daily()
    score(user, daily, 1)
    score(stranger, daily, 2)
    race = finished_race(user, bots=["easy"], league=league.pk, title="Ours")
    finished_race(stranger, bots=["easy"], title="Theirs")
    sweep()
    wait(**UNTIL_SEALING)
    backlog.work()
    sweep()

    assert len(other_endpoint.texts) == 3
    assert all("The Ridge" in text and "zed" not in text for text in other_endpoint.texts)
    assert other_endpoint.hears("Ours").endswith(f"/races/{race.pk}/")
    assert places(other_endpoint.hears("1 player\n")) == ["🥇 ada"]
    assert places(other_endpoint.hears(f"/seasons/{season.pk}/")) == ["👑 ada"]
    assert len(endpoint.texts) == 2
    assert not re.search(f"Ridge|Ours|Cup|{league.pk}", "".join(endpoint.texts))


@pytest.mark.parametrize("listed", [True, False])
def test_a_podium_links_to_its_race_only_if_that_is_listed(chat, endpoint, user, listed):
    race = finished_race(user, make_user("ben"), listed=listed)
    sweep()
    [text] = endpoint.texts
    assert "🥇 ada and ben · 1½ points" in text
    assert (str(race.pk) in text) == listed


def test_a_chat_gets_only_what_it_asks_for(chat, endpoint, user):
    Chat.objects.update(unlisted_races=False, special=False)
    make_special()
    finished_race(user, bots=["easy"])
    sweep()
    assert not Post.objects.exists()


def test_a_race_against_nobody_has_no_podium(chat, endpoint, user):
    finished_race(user)
    sweep()
    assert not endpoint.posts


def test_a_waiting_post_keeps_no_deleted_name_and_follows_its_chat(
    chat, endpoint, other_endpoint, league, user
):
    leaver = make_user("leaver")
    moved = make_chat(other_endpoint.address, league=league)
    finished_race(user, leaver, bots=["easy"])
    finished_race(user, bots=["easy"], league=league.pk)
    delete_account(leaver)
    Chat.objects.filter(pk=moved.pk).update(league=None)
    sweep()
    assert "leaver" not in endpoint.hears("ada")
    assert not other_endpoint.posts


def test_a_post_is_in_its_chats_language(chat, endpoint, wait):
    Chat.objects.update(language="de")
    play_daily(ben=1, cy=1)
    wait(**UNTIL_SEALING)
    sweep()
    assert " und " in places(endpoint.texts[0])[0]


def test_a_site_with_no_chat_pays_one_query(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert not news.has_audience()
