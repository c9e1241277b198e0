"""Random histories: every figure equals a plain recount that knows only the move logs."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from io import StringIO
from itertools import groupby
from math import floor
from random import Random

import pytest
from django.core.management import call_command

from apps.accounts.players import Player
from apps.challenges import voiding
from apps.challenges.models import Challenge
from apps.core import clock
from apps.deal_pool.models import Deal
from apps.engine.playthrough import Playthrough
from apps.play import lookup, moderation, starts
from apps.play.models import Attempt
from apps.standings import site_boards
from apps.standings.statistics import totals_of
from tests.support.factories import finish, make_daily, play, start_free, start_ranked
from tests.support.pool import add_seeds
from tests.support.vectors import WINS

STARTS = [datetime(2028, 2, 22, tzinfo=UTC), datetime(2027, 12, 24, tzinfo=UTC)]
CHOICES = ("winnable", "easy")
BAND = {"summit": 200, "sunflower": 4}


def deal(user, game, chance):
    choice = chance.choice([None, None, *CHOICES])
    if choice is None:
        return start_free(user, game)
    add_seeds(game, WINS[game]["seed"])
    Deal.objects.update(choice=choice)
    unfinished = lookup.running_free(Player(user.pk), game)
    return starts.replace_free(Player(user.pk), game, unfinished and unfinished.pk, None, choice)[0]


def live_a_history(user, game, chance, time_machine):
    """Returns the ids of the games that staff removed."""
    start, removed = chance.choice(STARTS), set()
    for offset in range(14):
        time_machine.move_to(start + timedelta(offset, hours=chance.randrange(23)))
        daily = make_daily(game) if chance.random() < 0.9 else None
        modes = ["ranked"] * (bool(daily) and chance.random() < 0.8) + ["free"] * chance.randrange(
            4
        )
        chance.shuffle(modes)
        for mode in modes:
            attempt = start_ranked(user, daily) if mode == "ranked" else deal(user, game, chance)
            fate = chance.choice(["win", "win", "resign", "abandon", "stuck", "untouched"])
            if fate == "abandon":
                play(attempt, WINS[game]["moves"][: chance.randint(1, 20)])
            elif fate == "stuck":
                while not attempt.over and attempt.seq < 40:
                    attempt = play(attempt, [chance.choice(attempt.playthrough.legal())])
            elif fate != "untouched":
                finish(attempt, None if fate == "win" else chance.randint(0, 20))
                if chance.random() < 0.15:
                    removed.add(moderation.remove_result(attempt.pk, "A test").pk)
        if removed and chance.random() < 0.1:
            moderation.restore_result(removed.pop())
        if daily and chance.random() < 0.1:
            voiding.void(daily.pk, "Faulty")
    return removed


def recount(game, removed):
    """The finished games, in the order in which they began."""
    attempts, games = list(Attempt.objects.order_by("began_at")), []
    for index, attempt in enumerate(attempts):
        start = Playthrough.start(game, attempt.cards, practice=False)
        position, daily = start.play_all(attempt.log.split()).position, attempt.challenge
        if daily:
            timed_out = clock.now() >= daily.closes_at + timedelta(hours=1)
        else:
            redealt = any(later.mode == "free" for later in attempts[index + 1 :])
            timed_out = redealt or clock.now() >= attempt.moved_at + timedelta(days=7)
        finished = position.status != "playing" or attempt.ending == "resigned" or timed_out
        if finished and attempt.log and attempt.pk not in removed and not (daily and daily.voided):
            games.append((attempt, position.won, position.score))
    return games


def two_decimals(amount, games):
    return floor(Fraction(100 * amount, games) + Fraction(1, 2)) / 100 if games else None


def runs(flags):
    lengths = [len(list(run)) if flag else 0 for flag, run in groupby(flags)] or [0]
    return lengths[-1], max(lengths)


def figures(games):
    wins, scores = [won for _, won, _ in games], [score for *_, score in games]
    return {
        "played": len(games),
        "won": sum(wins),
        "win_percent": two_decimals(100 * sum(wins), len(games)),
        "average_score": two_decimals(sum(scores), len(games)),
        "best_score": max(scores, default=None),
        **dict(zip(("current_run", "longest_run"), runs(wins), strict=True)),
    }


@pytest.mark.parametrize("seed", range(12))
def test_every_figure_equals_a_recount(user, guest, time_machine, seed):
    chance, game = Random(seed), list(WINS)[seed % 2]
    removed = live_a_history(user, game, chance, time_machine)
    time_machine.shift(timedelta(days=chance.choice([0, 0, 2, 9])))
    finished = recount(game, removed)
    games = [row for row in finished if not row[0].chosen_as]
    ranked = [row for row in games if row[0].mode == "ranked"]

    kept = {attempt.challenge_id for attempt, *_ in ranked}
    playable = Challenge.objects.filter(voided_at=None).order_by("day")
    days = [daily.pk in kept for daily in playable if daily.pk in kept or daily.state != "open"]
    assert guest.read("players/ada/stats/").json()[game] == {
        **figures(games),
        **dict(zip(("current_streak", "longest_streak"), runs(days), strict=True)),
        "ranked": figures(ranked),
        "free": figures([row for row in games if row not in ranked]),
        **{c: figures([row for row in finished if row[0].chosen_as == c]) for c in CHOICES},
    }
    assert site_boards.site_sum(game, "played") == len(games)

    record = totals_of(user.pk)[game]["all"]
    assert record.histogram == Counter(str(s // BAND[game] * BAND[game]) for *_, s in games)
    assert record.best_attempt_id == max(games, key=lambda row: row[2])[0].pk
    for month, rows in groupby(games, lambda row: f"{row[0].began_at:%Y-%m}"):
        _, wins, scores = zip(*rows, strict=True)
        assert record.months[month] == [len(wins), sum(wins), sum(scores)]
    for month, rows in groupby(ranked, lambda row: row[0].challenge.day.replace(day=1)):
        total = site_boards.month_totals(game, month).row_of(user.pk)
        assert total.value == sum(score for *_, score in rows)

    call_command("audit", stdout=StringIO())
    call_command("rebuild", stdout=(report := StringIO()))
    assert report.getvalue().count("Changed 0 of") == 3
