"""Each kind of standings as a `Table`. The caller checks that its reader may see them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import tee
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import QuerySet
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from apps.challenges.models import Challenge
from apps.core import clock
from apps.exports.shape import Figure, Row, Table
from apps.games.game import Game
from apps.games.registry import GAMES
from apps.leagues.models import League
from apps.races.ended_rounds import rounds_text
from apps.races.models import Race, State
from apps.races.scenes import scene_of
from apps.seasons.models import Season
from apps.seasons.tables import table_of
from apps.standings import site_boards
from apps.standings.arithmetic import shared_ranks
from apps.standings.boards import Leaderboard
from apps.standings.placing_points import points_text

# Few, so that other threads soon get their turn.
ROWS_AT_ONCE = 200


def of_challenge(challenge: Challenge, league: League | None = None) -> Table:
    board, game = Leaderboard(challenge), GAMES[challenge.game]
    results = board.results.filter(user__in=_members(league)) if league else board.results
    table = Table(
        emoji=game.emoji,
        title=challenge.page_title,
        state=_("Cancelled.") if challenge.voided else _state(board.sealed and board.is_complete),
        path=challenge.short_path,
        headings=[_("Score"), _("Moves"), _("Won")],
        total=results.count() if league else board.total,
        rows=_stored_rows(results, "sort_key", ["score", "moves", "won"]),
        describe=partial(_result, game),
    )
    if league is None:
        return table
    day = challenge.day or clock.day_of(challenge.opens_at)
    path = f"{reverse('pages:league_days', args=[league.pk])}?day={day.isoformat()}"
    return replace(table, title=f"{table.title} · {league.name}", path=path)


def of_site_board(
    game: Game,
    board: site_boards.SiteBoard,
    *,
    title: str,
    heading: str,
    path: str,
    is_final: bool = False,
    in_percent: bool = False,
) -> Table:
    def describe(value: Any, _played: int) -> str:
        number = floatformat(value, "-2g")
        return f"{number}%" if in_percent else number

    return Table(
        emoji=game.emoji,
        title=f"{game.title} · {title}",
        state=_state(is_final),
        path=path,
        headings=[f"{heading} (%)" if in_percent else heading, _("Games")],
        total=board.total(),
        rows=_stored_rows(board.in_order(), board.figure, [board.figure, "played"]),
        describe=describe,
    )


def of_league_month(league: League, game: Game, month: date, *, is_final: bool) -> Table:
    whole = site_boards.month_totals(game.id, month)
    board = replace(whole, source=whole.source.filter(user__in=_members(league)))
    table = of_site_board(
        game,
        board,
        title=f"{date_format(month, 'YEAR_MONTH_FORMAT')} · {league.name}",
        heading=_("Total"),
        path=f"{reverse('pages:league', args=[league.pk])}?month={month:%Y-%m}#month",
        is_final=is_final,
    )
    return replace(table, total=board.source.count())


def of_race(race: Race) -> Table:
    """As on its page: by score while a round runs, and otherwise by points."""
    scene = scene_of(race)
    race, headings, results = scene.race, [_("Points")], []
    for ended in json.loads(rounds_text(race)):
        if ended["number"] == race.round and race.state == State.RUNNING:
            break  # It has ended since the scene was read.
        name = _("Round %(round)s") % {"round": ended["number"]}
        by_player = {each["player"]: each for each in ended["results"]}
        for field, heading in ("score", _("Score")), ("moves", _("Moves")), ("points", _("Points")):
            headings.append(f"{name} · {heading}")
            results.append((by_player, field))
    rows = [
        Row(
            each.rank if each.points or race.finished else None,
            each.name,
            each.is_bot,
            [each.points, *(by.get(each.name, {}).get(field) for by, field in results)],
        )
        for each in scene.standings
    ]
    state = _state(race.finished)
    describe: Callable[..., str] = _points
    if race.state == State.RUNNING:
        games = (scene.games.get(each.racer_id) for each in scene.standings)
        rows = _by_score(rows, [game.score if game else 0 for game in games])
        name = _("Round %(round)s") % {"round": race.round}
        headings.append(f"{name} · {_('Score')}")
        state, describe = f"{name} · {state}", _last_score
    path = reverse("pages:race", args=[race.pk])
    return _listed("🏁", race.display_title, state, path, headings, rows, describe)


def of_season(season: Season) -> Table:
    """Get the season from `ending`, as for `table_of`."""
    days = [day for day in season.days if day <= clock.today()]
    lines = table_of(season) if days else []
    rows = [
        Row(
            line.rank if line.points else None,
            line.player or _("A deleted account"),
            line.is_bot,
            [line.points, line.days_played, *(each or None for each in line.days[: len(days)])],
        )
        for line in lines
    ]
    return _listed(
        "🏆",
        f"{season.display_title} · {season.league.name}",
        _state(season.ended_at is not None),
        reverse("pages:season", args=[season.league_id, season.pk]),
        [_("Points"), pgettext("played in a season", "Days"), *map(date.isoformat, days)],
        rows,
        _points,
    )


def _stored_rows(
    in_order: QuerySet[Any], sort_key: str, figures: Sequence[str]
) -> Callable[[int | None], Iterator[Row]]:
    """From one statement, so that a result which comes meanwhile doubles or displaces no row."""

    def rows(most: int | None) -> Iterator[Row]:
        columns = in_order.values_list("user__username", "user__is_bot", *figures, sort_key)
        stored, again = tee(columns[:most].iterator(ROWS_AT_ONCE))
        for rank, row in zip(shared_ranks(row[-1] for row in again), stored, strict=True):
            yield Row(rank, row[0], row[1], row[2:-1])

    return rows


def _listed(
    emoji: str,
    title: str,
    state: str,
    path: str,
    headings: list[str],
    rows: list[Row],
    describe: Callable[..., str],
) -> Table:
    total = sum(row.rank is not None for row in rows)
    return Table(emoji, title, state, path, headings, total, lambda most: rows[:most], describe)


def _by_score(rows: list[Row], scores: list[int]) -> list[Row]:
    pairs = sorted(zip(scores, rows, strict=True), key=lambda pair: -pair[0])
    ranks = shared_ranks(score for score, _row in pairs)
    return [
        row._replace(rank=rank, figures=[*row.figures, score])
        for rank, (score, row) in zip(ranks, pairs, strict=True)
    ]


def _members(league: League) -> list[int]:
    return list(league.memberships.values_list("user", flat=True))


def _state(is_final: bool) -> str:
    return _("Final standings") if is_final else _("Standings so far")


def _result(game: Game, score: int, moves: int, won: bool) -> str:
    """Where moves split a tie they are told, as they are for a win already."""
    text = game.describe_result(score, moves, won)
    if won or not game.ranks_by_moves:
        return text
    count = ngettext("%(moves)s move", "%(moves)s moves", moves) % {"moves": intcomma(moves)}
    return f"{text} · {count}"


def _points(points: float, *_others: Figure) -> str:
    return points_text(points)


def _last_score(*figures: Any) -> str:
    return floatformat(figures[-1], "0g")
