"""A site's past, written in bulk as release 1 stored it, and then upgraded by `migrate`.

So nothing here knows of later tables. Release 1's `audit` and `rebuild` find no fault in it.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from random import Random
from uuid import NAMESPACE_OID, uuid4, uuid5

from benchmarks.service.bulk import Loader
from benchmarks.service.games import DECKS, SEEDS, Game, games_of
from benchmarks.service.release import release_1
from tests.stack.rig.sites import Site

DAY = timedelta(days=1)
TODAY = datetime.now(UTC).date()
DAYS_AHEAD, LEAGUE_SIZE = 8, 20
BAND_WIDTH = {"summit": 200, "sunflower": 4}
# Player 1 has a middling result today. These two accounts come after the players.
ADMIN, VETERAN = "keeper", "veteran"


def name_of(player: int) -> str:
    return f"climber{player:06}"


@cache
def daily_id(game: str, days_ago: int = 0) -> str:
    return str(uuid5(NAMESPACE_OID, f"{game} {days_ago}"))


def league_id(number: int) -> str:
    return str(uuid5(NAMESPACE_OID, f"league {number}"))


@dataclass(frozen=True)
class History:
    """Each player has played both dailies on each of the days, of which today is the last."""

    players: int
    days: int = 1
    free_games: int = 0
    # More players, with the same past, who have not played today.
    awaited: int = 0
    # The veteran's games: both dailies of every day for a year, and free games for the rest.
    veteran_games: int = 0
    # Still more players, who left a game of yesterday's Summit. That deal is kept open.
    abandoned: int = 0

    @property
    def awaited_names(self) -> list[str]:
        return [name_of(self.players + number + 1) for number in range(self.awaited)]

    def __call__(self, site: Site) -> None:
        """As a site's `prepare`."""
        site.run("daily-summit", "migrate", **release_1())
        with closing(site.connect()) as database:
            loader = Loader(database)
            _Writer(self, loader).write()
            loader.commit()
            site.run("daily-summit", "migrate", timeout=600)
            if not release_1().items() <= site.environment.items():
                site.call("benchmarks.service.evidence.give_past_games_no_weight")
            loader.tidy()


@dataclass
class _Record:
    played: int = 0
    won: int = 0
    total_score: int = 0
    best_score: int = -1
    best_attempt_id: str = ""
    current_run: int = 0
    longest_run: int = 0
    last_began_at: str = ""
    histogram: Counter[int] = field(default_factory=Counter)
    months: dict[str, tuple[int, int, int]] = field(default_factory=dict)

    def add(self, id: str, band: int, game: Game, began_at: str) -> None:
        self.played += 1
        self.won += game.won
        self.total_score += game.score
        if game.score > self.best_score:
            self.best_score, self.best_attempt_id = game.score, id
        self.current_run = self.current_run + 1 if game.won else 0
        self.longest_run = max(self.longest_run, self.current_run)
        self.last_began_at = began_at
        self.histogram[band] += 1
        played, won, total = self.months.get(began_at[:7], (0, 0, 0))
        self.months[began_at[:7]] = (played + 1, won + game.won, total + game.score)

    def columns(self) -> dict[str, object]:
        percent = (Decimal(100 * self.won) / self.played).quantize(Decimal("0.01"), ROUND_HALF_UP)
        documents = {"histogram": json.dumps(self.histogram), "months": json.dumps(self.months)}
        return vars(self) | documents | {"win_percent": str(percent)}


class _Writer:
    """Writes games in the order in which they began, as a live site does."""

    def __init__(self, history: History, loader: Loader) -> None:
        self.history, self.add = history, loader.add
        self.regulars = history.players + history.awaited
        self.everyone = self.regulars + history.abandoned
        self.veteran = self.everyone + 2
        self.veteran_days = min(365, history.veteran_games // 4)
        self.age = max(history.days, self.veteran_days, 2)
        self.luck = {player: Random(player) for player in range(1, self.veteran + 1)}
        self.attempts = 0
        self.records: dict[tuple[int, str, str], _Record] = defaultdict(_Record)
        self.months: dict[tuple[int, str, date], list[int]] = defaultdict(list)

    def write(self) -> None:
        self._people()
        for days_ago in reversed(range(-DAYS_AHEAD, self.age)):
            for game in SEEDS:
                self._daily(game, days_ago)
        first = _midnight(self.age - 1)
        free = [*range(1, self.regulars + 1)] * self.history.free_games
        free += [self.veteran] * (self.history.veteran_games - 2 * self.veteran_days)
        for number, (player, at) in enumerate(_spread(free, first - DAY, first)):
            self._attempt(player, list(SEEDS)[number // max(1, self.regulars) % 2], at, None)
        for days_ago in reversed(range(self.age)):
            for game in SEEDS:
                self._board(game, days_ago)
        for player in range(self.regulars + 1, self.everyone + 1):
            self._abandon(player)
        self._totals()

    def _people(self) -> None:
        joined = _text(_midnight(self.age + 1))
        names = [*map(name_of, range(1, self.everyone + 1)), ADMIN, VETERAN]
        for id, name in enumerate(names, 1):
            self.add(
                "accounts_user",
                dict.fromkeys(("username", "folded_name", "skeleton"), name)
                | dict.fromkeys(("is_staff", "is_superuser"), name == ADMIN)
                | {"id": id, "password": "!", "email": "", "date_joined": joined}
                | {"is_active": True, "is_bot": False},
            )
        for player in range(1, self.history.players + 1):
            number, place = divmod(player - 1, LEAGUE_SIZE)
            league = _hex(league_id(number))
            if not place:
                named = {"name": f"League {number}", "invite_token": league, "version": 0}
                self.add("leagues_league", {"id": league, "owner_id": player, **named})
            member = {"league_id": league, "user_id": player, "joined_at": joined}
            self.add("leagues_membership", member)

    def _daily(self, game: str, days_ago: int) -> None:
        day, games, is_summit = TODAY - days_ago * DAY, games_of(game), game == "summit"
        is_kept_open = self.history.abandoned and (game, days_ago) == ("summit", 1)
        self.add(
            "challenges_challenge",
            {
                "id": _hex(daily_id(game, days_ago)),
                "game": game,
                "kind": "daily",
                "day": str(day),
                "title": f"{game.title()}, {day}",
                "opens_at": _text(_midnight(days_ago)),
                "closes_at": _text(_midnight(-1 if is_kept_open else days_ago - 1)),
                "seed": SEEDS[game],
                "deck": DECKS[game],
                "source": "service",
                "difficulty": "medium",
                "par": games[-1].score if is_summit else None,
                "fair_score": games[len(games) // 2].score if is_summit else None,
                "deals_tried": 0,
                **dict.fromkeys(("published", "appraised", "winnable"), True),
                **dict.fromkeys(("lasts_a_day", "known"), False),
                **dict.fromkeys(("description", "best_line", "sought_difficulty"), ""),
                "void_reason": "",
            },
        )

    def _board(self, game: str, days_ago: int) -> None:
        crowd = self.regulars if days_ago else self.history.players
        players = [*range(1, crowd + 1)] if days_ago < self.history.days else []
        players += [self.veteran] if days_ago < self.veteran_days else []
        Random(days_ago).shuffle(players)
        if 1 in players:
            players.remove(1)
            players.insert(len(players) // 2, 1)
        until = min(_midnight(days_ago - 1), datetime.now(UTC))
        times = _spread(players, _midnight(days_ago), until)
        results = [self._attempt(player, game, at, days_ago) for player, at in times]
        tallies = Counter((result.sort_key, result.score) for result in results if result)
        of_it = {"challenge_id": _hex(daily_id(game, days_ago))}
        for (sort_key, score), count in tallies.items():
            self.add("standings_tally", of_it | {"merit": sort_key, "score": score, "count": count})
        if total := tallies.total():
            self.add("standings_board", of_it | {"version": total, "total": total})

    def _attempt(self, player: int, name: str, at: str, days_ago: int | None) -> Game | None:
        """A free game if it has no day. Returns the game, unless staff removed its result."""
        games, id, is_ranked = games_of(name), uuid4().hex, days_ago is not None
        is_middling = (player, days_ago) == (1, 0)
        game = games[len(games) // 2] if is_middling else self.luck[player].choice(games)
        challenge = _hex(daily_id(name, days_ago)) if is_ranked else None
        self.attempts += 1
        is_removed = self.attempts % 400 == 0 and LEAGUE_SIZE < player < self.veteran
        row = _begun(id, player, name, challenge, at, game.log)
        row |= {"ending": game.ending, "ended_at": at, "score": game.score}
        row |= {"move_count": game.moves, "removal_reason": "Outside help" * is_removed}
        self.add("play_attempt", row)
        if is_removed:
            action = {"actor": ADMIN, "subject": id, "action": "Removed: Outside help"}
            self.add("staff_staffaction", {"at": at, **action})
            return None

        band = game.score - game.score % BAND_WIDTH[name]
        for scope in ("all", "ranked" if is_ranked else "free"):
            self.records[player, name, scope].add(id, band, game, at)
        if days_ago is not None:
            self.months[player, name, (TODAY - days_ago * DAY).replace(day=1)].append(game.score)
            result = {"attempt_id": id, "challenge_id": challenge, "user_id": player}
            figures = {"merit": game.sort_key, "score": game.score, "moves": game.moves}
            self.add("standings_result", result | figures | {"won": game.won, "finished_at": at})
        return game

    def _abandon(self, player: int) -> None:
        moves = self.luck[player].choice(games_of("summit")).log.split()
        log = " ".join(moves[: self.luck[player].randrange(1, len(moves))])
        challenge, at = _hex(daily_id("summit", 1)), _text(_midnight(1) + DAY / 2)
        self.add("play_attempt", _begun(uuid4().hex, player, "summit", challenge, at, log))

    def _totals(self) -> None:
        for (player, game, scope), record in self.records.items():
            whose = {"user_id": player, "game": game, "scope": scope}
            self.add("standings_record", whose | record.columns())
        for (player, game, month), scores in self.months.items():
            whose = {"user_id": player, "game": game, "month": str(month)}
            total = {"played": len(scores), "total_score": sum(scores)}
            self.add("standings_monthtotal", whose | total)


def _begun(
    id: str, player: int, game: str, challenge: str | None, at: str, log: str
) -> dict[str, object]:
    return {
        "id": id,
        "user_id": player,
        "mode": "ranked" if challenge else "free",
        "game": game,
        "challenge_id": challenge,
        "seed": SEEDS[game],
        "deck": DECKS[game],
        "began_at": at,
        "moved_at": at,
        "log": log,
        "seq": log.count(" ") + 1,
        "ending": "",
        "ended_at": None,
        "score": 0,
        "move_count": 0,
        "adopted": False,
        "unranked": False,
        "removal_reason": "",
    }


def _spread(players: list[int], start: datetime, end: datetime) -> Iterator[tuple[int, str]]:
    for number, player in enumerate(players):
        yield player, _text(start + (end - start) * number / len(players))


def _midnight(days_ago: int) -> datetime:
    return datetime.combine(TODAY - days_ago * DAY, time(), UTC)


def _text(instant: datetime) -> str:
    """As Django writes it in SQLite. PostgreSQL reads this too, and ids without hyphens."""
    return str(instant.replace(tzinfo=None))


def _hex(id: str) -> str:
    return id.replace("-", "")
