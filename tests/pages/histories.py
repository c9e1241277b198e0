"""Long histories, stored in bulk from lines that the engine has replayed."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from apps.accounts.models import User
from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.games import GAMES
from apps.operations.rebuilding import rebuild_board, rebuild_player
from apps.play.endings import ending_of
from apps.play.models import Attempt, Ending
from apps.play.modes import Mode
from tests.support.factories import make_daily, winnable_deal
from tests.support.vectors import WINS


def past_dailies(days: int) -> list[Challenge]:
    """Newest first, from yesterday's."""
    today = clock.today()
    return [
        make_daily(game, today - timedelta(ago)) for ago in range(1, days + 1) for game in GAMES
    ]


def give_history(user: User, dailies: Sequence[Challenge], free: int) -> None:
    """A ranked game at each daily, and free games, one an hour, back from yesterday."""
    yesterday = clock.now() - timedelta(days=1)
    games = list(GAMES)
    ranked = [_game(user, d.game, n, d.opens_at, d) for n, d in enumerate(dailies)]
    casual = [
        _game(user, games[n % len(games)], n, yesterday - timedelta(hours=n)) for n in range(free)
    ]
    Attempt.objects.bulk_create(ranked + casual)
    rebuild_player(user.pk)
    for daily in dailies:
        rebuild_board(daily)


def fill_board(challenge: Challenge, names: Sequence[str]) -> list[User]:
    users = [User.objects.create_user(name) for name in names]
    Attempt.objects.bulk_create(
        _game(user, challenge.game, n, challenge.opens_at + timedelta(seconds=n), challenge)
        for n, user in enumerate(users)
    )
    rebuild_board(challenge)
    for user in users:
        rebuild_player(user.pk)
    return users


def _game(user: User, game: str, n: int, at: datetime, ranked: Challenge | None = None) -> Attempt:
    return Attempt(
        user=user,
        challenge=ranked,
        mode=Mode.RANKED if ranked else Mode.FREE,
        began_at=at,
        ended_at=at,
        **_played(game, fifths=5 - n % 5),
    )


@cache
def _played(game: str, fifths: int) -> dict[str, Any]:
    """The winning line, given up after so many fifths of it."""
    line, deal = WINS[game]["moves"], winnable_deal(game)
    line = line[: len(line) * fifths // 5]
    fields = {"game": game, "seed": deal["seed"], "deck": deal["deck"], "log": " ".join(line)}
    replayed = Attempt(**fields, mode=Mode.FREE).replay()
    return fields | {
        "seq": len(line),
        "score": replayed.position.score,
        "move_count": replayed.move_count,
        "ending": ending_of(replayed) or Ending.RESIGNED,
    }
