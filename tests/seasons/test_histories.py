"""Random histories: tables and champions equal a recount from the move logs and a ledger."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random

import pytest

from apps.accounts.models import User
from apps.accounts.moderation import note_new_name
from apps.challenges import voiding
from apps.challenges.models import Challenge
from apps.core import clock
from apps.engine.playthrough import Playthrough
from apps.leagues import members
from apps.operations import backlog
from apps.personal_data.deletion import delete_account
from apps.play import moderation
from apps.play.models import Attempt
from apps.seasons import checking
from apps.seasons.models import Season
from tests.seasons.steps import make_season
from tests.support.clients import Caller
from tests.support.factories import finish, make_daily, make_user, play, start_ranked
from tests.support.vectors import WINS

MONDAY = datetime(2027, 3, 29, tzinfo=UTC)
DAYS = 6
GAMES = list(WINS)


@dataclass
class Game:
    attempt: Attempt
    as_member: bool
    is_resigned: bool
    is_removed: bool = False


class History:
    """Acts through the product, and keeps its own account of what it did."""

    def __init__(self, league, chance, time_machine):
        self.league, self.chance, self.time_machine = league, chance, time_machine
        self.owner, self.reader = league.owner, Caller(league.owner)
        self.players = [self.owner, *(make_user(f"player{n}") for n in range(6))]
        self.names = {player.pk: player.username for player in self.players}
        self.members, self.games, self.dailies, self.voided = {self.owner.pk}, [], [], set()
        self.season = self.final = None
        for player in self.players[1:5]:
            self.join(player)

    def live_a_day(self, offset):
        chance = self.chance
        self.move_to(MONDAY + timedelta(offset, hours=2))
        todays = [
            make_daily(game, known=chance.random() < 0.1) for game in GAMES if chance.random() < 0.9
        ]
        self.dailies += todays
        if todays and chance.random() < 0.15:
            todays[0].closes_at += timedelta(hours=chance.choice([5, 30]))
            todays[0].save(update_fields=["closes_at"])
        for hour in (4, 10, 16):
            self.move_to(MONDAY + timedelta(offset, hours=hour))
            for daily in self.dailies:
                if daily.pk not in self.voided and clock.now() < daily.closes_at:
                    self.some_play(daily)
            self.upset()
            if not self.season:
                self.season = make_season(self.league, DAYS, **self.choices())
            if chance.random() < 0.4:
                self.check()

    def choices(self):
        return {
            "games": self.chance.choice([GAMES, GAMES, GAMES[:1], GAMES[1:]]),
            "weekdays": self.chance.choice([[*range(7)], [*range(7)], [0, 2, 3, 4], [1, 2, 5]]),
            "best_days": self.chance.choice([None, None, 1, 2]),
        }

    def some_play(self, daily):
        started = {game.attempt.user_id for game in self.games if game.attempt.challenge == daily}
        for player in self.players:
            if player.pk not in started and self.chance.random() < 0.35:
                attempt, moves = start_ranked(player, daily), self.chance.choice([0, 1, 2, 3, 3, 5])
                if is_resigned := self.chance.random() < 0.75:
                    finish(attempt, moves)
                else:
                    play(attempt, WINS[daily.game]["moves"][:moves])
                self.games.append(Game(attempt, player.pk in self.members, is_resigned))

    def upset(self, often=1):
        chance, other = self.chance, self.chance.choice(self.players[1:])
        steps = [
            (0.35, lambda: self.leave(other) if other.pk in self.members else self.join(other)),
            (0.4, self.remove_or_restore),
            (0.1 * bool(self.dailies), lambda: self.void(chance.choice(self.dailies))),
            (0.1, lambda: self.rename(chance.choice(self.players))),
            (0.08 * (len(self.players) > 3), lambda: self.delete(chance.choice(self.players[1:]))),
            (0.1, backlog.work),
        ]
        for odds, step in steps:
            if chance.random() < odds * often:
                step()

    def join(self, player):
        self.league.refresh_from_db()
        members.join(player, self.league.invite_token)
        self.members.add(player.pk)

    def leave(self, player):
        if self.chance.random() < 0.5:
            members.leave(player, self.league)
        else:
            members.remove_member(self.owner, self.league, player)
        self.members.remove(player.pk)

    def remove_or_restore(self):
        resigned = [game for game in self.games if game.is_resigned]
        if not resigned:
            return
        removed = [game for game in resigned if game.is_removed]
        game = self.chance.choice(resigned + removed * 5)
        if game.is_removed:
            moderation.restore_result(game.attempt.pk)
        else:
            moderation.remove_result(game.attempt.pk, "A test")
        game.is_removed = not game.is_removed

    def void(self, daily):
        if daily.pk not in self.voided:
            voiding.void(daily.pk, "Faulty")
            self.voided.add(daily.pk)
            if daily.day == clock.today() and not self.final and self.chance.random() < 0.6:
                new = {"day": daily.day, "opens_at": clock.now(), "published": True}
                same = {name: getattr(daily, name) for name in ("game", "kind", "seed", "deck")}
                closes_at = clock.midnight(daily.day + timedelta(1))
                self.dailies.append(Challenge.objects.create(**new, **same, closes_at=closes_at))

    def rename(self, player):
        player.username = self.names[player.pk] = f"{player.username}x"
        player.save()
        note_new_name(player)

    def delete(self, player):
        delete_account(User.objects.get(pk=player.pk))
        self.players.remove(player)
        self.members.discard(player.pk)
        self.games = [game for game in self.games if game.attempt.user_id != player.pk]
        del self.names[player.pk]

    def days(self):
        every_day = [MONDAY.date() + timedelta(offset) for offset in range(DAYS)]
        return [day for day in every_day if day.weekday() in self.season.weekdays]

    def its_dailies(self):
        return [d for d in self.dailies if d.day in self.days() and d.game in self.season.games]

    def ends_at(self):
        midnight = MONDAY + timedelta((self.days()[-1] - MONDAY.date()).days + 1)
        return max([midnight, *(d.closes_at + timedelta(hours=1) for d in self.its_dailies())])

    def move_to(self, instant):
        """Notes the final table as the clock passes the end, without the product's knowing."""
        self.time_machine.move_to(instant)
        if self.season and self.final is None and instant >= self.ends_at():
            self.final = self.recount()

    def recount(self):
        """By user, the points of each day."""
        points = defaultdict(lambda: dict.fromkeys(self.days(), Fraction(0)))
        for daily in self.its_dailies():
            if daily.known or daily.pk in self.voided:
                continue
            results = dict(self.results_at(daily))
            for user_id, mine in results.items():
                others = [result for other, result in results.items() if other != user_id]
                gained = 1 + sum(mine > each for each in others) + Fraction(others.count(mine), 2)
                points[user_id][daily.day] += gained
        return {pk: [*points[pk].values()] for pk in {*points, *self.members}}

    def results_at(self, daily):
        is_sealed = clock.now() >= daily.closes_at + timedelta(hours=1)
        for game in self.games:
            if game.attempt.challenge == daily and game.as_member and not game.is_removed:
                log = Attempt.objects.get(pk=game.attempt.pk).log.split()
                if log and (game.is_resigned or is_sealed):
                    start = Playthrough.start(daily.game, daily.cards, practice=False)
                    score = start.play_all(log).position.score
                    yield game.attempt.user_id, (score, -len(log) * (daily.game == "sunflower"))

    def check(self):
        days = self.final or self.recount()
        totals = {pk: sum(sorted(days[pk])[::-1][: self.season.best_days]) for pk in days}
        ranks = {pk: 1 + sum(other > totals[pk] for other in totals.values()) for pk in days}
        expected = [(ranks[pk], self.names.get(pk) or "", totals[pk], days[pk]) for pk in days]

        read = self.reader.read(f"leagues/{self.league.pk}/seasons/{self.season.pk}/").json()
        lines = [(e["rank"], e["player"] or "", e["points"], e["days"]) for e in read["table"]]
        assert sorted(lines) == sorted(expected)
        assert [rank for rank, *_ in lines] == sorted(ranks.values())
        assert read["state"] == ("finished" if self.final else "running")
        leaders = [name for rank, name, total, _ in expected if rank == 1 and total and self.final]
        assert sorted(name or "" for name in read["champions"]) == sorted(leaders)
        for line in read["table"]:
            kept = [each for at, each in enumerate(line["days"]) if at not in line["dropped"]]
            assert sum(kept) == line["points"]
        assert checking.faults_of(Season.objects.get()) == []


@pytest.mark.parametrize("seed", range(10))
def test_points_and_champions_equal_a_recount(league, time_machine, seed):
    history = History(league, Random(seed), time_machine)
    for offset in range(DAYS):
        history.live_a_day(offset)
    if not history.final:
        history.move_to(history.ends_at() - timedelta(minutes=5))
        history.check()
        history.move_to(history.ends_at() + timedelta(seconds=1))
    # Nobody has looked since the end, and none of this may reach the table.
    history.void(history.chance.choice(history.its_dailies()))
    for _ in range(3):
        history.upset(often=2.5)
    history.check()
    assert any(map(any, history.final.values()))
    history.delete(history.players[1])
    assert not checking.rebuild_season(Season.objects.get())
    history.check()
