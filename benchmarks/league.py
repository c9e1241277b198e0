"""A full league's pages after years of play, and the count of players among abandoned games.

Run as `python -m benchmarks.league`. With TEST_DATABASE=postgresql it starts a throwaway server.
"""

import sys
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any
from uuid import UUID

import django

import tests.environment  # noqa: F401  Points the settings at a throwaway data folder.

MEMBERS, DAYS, ABANDONED = 200, 3 * 365, 100_000
ROUNDS = 15
# The most that abandoned games may slow a page by.
TARGET = 1.5


def run(sql: str, *params: Any) -> None:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute(sql, params or None)


def make_users(prefix: str, count: int) -> list[Any]:
    from apps.accounts.models import User

    names = (f"{prefix}{number}" for number in range(count))
    users = (User(username=name, folded_name=name, skeleton=name) for name in names)
    return User.objects.bulk_create(users)


def copy_games(model: Any, users: list[Any]) -> None:
    """Gives each of these users the games that one has, in the order of a live site."""
    from django.db import connection

    from apps.play.models import Attempt

    new_id = "gen_random_uuid()" if connection.vendor != "sqlite" else "lower(hex(randomblob(16)))"
    kept = [each.column for each in Attempt._meta.fields if each.name not in ("id", "user")]
    run(
        f"INSERT INTO play_attempt (id, user_id, {', '.join(kept)}) "
        f"SELECT {new_id}, u.id, {', '.join(f'a.{column}' for column in kept)} "
        "FROM play_attempt a, accounts_user u WHERE a.user_id = %s AND u.id BETWEEN %s AND %s "
        "ORDER BY a.began_at",
        *(model.pk, users[0].pk, users[-1].pk),
    )


def make_league() -> Any:
    """Every member has played both dailies of every past day."""
    from apps.leagues.members import create_league
    from apps.leagues.models import Membership
    from apps.operations.rebuilding import rebuild_player
    from tests.pages.histories import give_history, past_dailies

    owner, *others = make_users("member", MEMBERS)
    give_history(owner, past_dailies(DAYS), free=0)
    copy_games(owner, others)
    run(
        "INSERT INTO standings_result "
        "(attempt_id, challenge_id, user_id, merit, score, moves, won, finished_at) "
        "SELECT a.id, a.challenge_id, a.user_id, r.merit + a.user_id %% 3 - 1, r.score, r.moves, "
        "r.won, r.finished_at FROM play_attempt a JOIN standings_result r "
        "ON r.challenge_id = a.challenge_id AND r.user_id = %s WHERE a.user_id <> r.user_id "
        "ORDER BY r.finished_at",
        owner.pk,
    )
    run(
        "INSERT INTO standings_monthtotal (user_id, game, month, played, total_score) "
        "SELECT u.id, game, month, played, total_score FROM standings_monthtotal t, "
        "accounts_user u WHERE u.id <> t.user_id"
    )
    rebuild_player(others[0].pk)
    league = create_league(owner, "Full house")
    Membership.objects.bulk_create(Membership(league=league, user=user) for user in others)
    return league


def todays_id() -> UUID:
    from apps.challenges.dailies import open_challenges

    return open_challenges()[0].pk


def abandon_games() -> None:
    from apps.accounts.players import Player
    from apps.core import clock
    from apps.play.models import Attempt
    from apps.play.starts import start_ranked

    first, *others = make_users("passer", ABANDONED)
    start_ranked(Player(first.pk), todays_id())
    Attempt.objects.filter(user=first).update(moved_at=clock.now() - timedelta(hours=1))
    copy_games(first, others)


def median_milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = perf_counter()
        work()
        times.append(1_000 * (perf_counter() - start))
    return median(times)


def measures(league: Any) -> dict[str, Callable[[], object]]:
    from django.test import Client

    from apps.core import clock
    from apps.leagues.company import MembersFeed
    from apps.standings.company import count_playing

    client, home = Client(headers={"Host": "localhost"}), f"/leagues/{league.pk}/"
    client.force_login(league.owner)

    def get(path: str) -> None:
        assert client.get(path).status_code == 200

    pages = {
        "Home": "/",
        "The daily's table": "/daily/summit/",
        "The league": home,
        "A past day": f"{home}days/?day={clock.today() - timedelta(days=400)}",
        "Head to head": f"{home}head-to-head/",
        "A rival's profile": "/players/member1/",
    }
    return {
        **{name: partial(get, path) for name, path in pages.items()},
        "Who has yet to play": MembersFeed(league.pk, todays_id()).version,
        "Count, no request": count_playing,
    }


def main() -> None:
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    call_command("migrate", verbosity=0)
    work, columns = measures(make_league()), []
    for prepare in (None, abandon_games):
        if prepare:
            prepare()
        if connection.vendor == "postgresql":
            run("VACUUM ANALYZE")
        columns.append([median_milliseconds(each) for each in work.values()])
    print(f"{MEMBERS} members and {DAYS:,} days on {connection.vendor}, median of {ROUNDS}.")
    print(f"{'':<22}{'At first':>12}{f'{ABANDONED:,} abandoned':>20}")
    for name, few, many in zip(work, *columns, strict=True):
        print(f"{name:<22}{few:>9.1f} ms{many:>17.1f} ms")
    *requests, _count = zip(*columns, strict=True)
    worst = max(many / few for few, many in requests)
    print(f"But for the count, the worst ratio is {worst:.2f}x; the target is at most {TARGET}x.")
    sys.exit(worst > TARGET)


if __name__ == "__main__":
    main()
