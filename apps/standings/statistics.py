"""Reads a player's statistics, and what they are compared with."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from apps.accounts.players import Player
from apps.core.storage.prepared import prepared
from apps.deal_pool.models import Choice
from apps.games.game import Comparison
from apps.play.choices import ANY
from apps.play.endings import apply_void, expire_overdue
from apps.play.models import Attempt
from apps.play.modes import modes_where
from apps.standings import site_boards
from apps.standings.arithmetic import ratio, win_percent
from apps.standings.models import ALL_MODES, PlayerTotal, Result, scope_choices


@dataclass(frozen=True)
class Figures:
    """One line of a comparison."""

    name: StrOrPromise
    played: int
    won: int
    average_score: Decimal | None

    @property
    def win_percent(self) -> Decimal | None:
        return win_percent(self.won, self.played)


def totals_of(user_id: int) -> dict[str, dict[str, PlayerTotal]]:
    """By game, then by scope. Where the player has no games, the total is an empty one."""
    expire_overdue(user_id)
    voided = Result.objects.filter(user_id=user_id, challenge__voided_at__isnull=False)
    for attempt_id in voided.order_by().values_list("pk", flat=True):
        apply_void(attempt_id)
    stored = {(r.game, r.scope): r for r in PlayerTotal.objects.filter(user_id=user_id)}
    return {
        game: {
            scope: stored.get((game, scope)) or PlayerTotal(user_id=user_id, game=game, scope=scope)
            for scope in dict(scope_choices())
        }
        for game in settings.GAMES
    }


def scopes_to_offer(
    by_game: dict[str, dict[str, PlayerTotal]], current: str
) -> list[tuple[str, Any]]:
    """With their labels. A choice of deal is left out until the player has a game of that kind."""
    return [
        (scope, label)
        for scope, label in scope_choices()
        if scope == current
        or scope not in Choice.values
        or any(totals[scope].last_began_at for totals in by_game.values())
    ]


@dataclass(frozen=True)
class Best:
    score: int | None = None
    attempt_id: UUID | None = None
    # It is known that there is no other game, which spares a first result the search for one.
    is_alone: bool = True


def best_of(player: Player, game: str, chosen_as: str | None = None) -> Best:
    """A guest has no stored totals, and few enough games to look through."""
    if player.user_id:
        stored = _stored_bests(player.user_id, game)
        on_board = modes_where(lambda rules: rules.on_board)
        # `played` leaves out a guest's games, which only a mode with a board is sure to lack.
        is_exact = {scope for scope, *_rest in stored} <= {ALL_MODES, *on_board}
        for scope, score, attempt_id, played in stored:
            if scope == (chosen_as or ALL_MODES):
                return Best(score, attempt_id, is_exact and played == 1)
        return Best()
    games = Attempt.objects.of(player).counted().filter(game=game, chosen_as=chosen_as)
    best = games.order_by("-score", "began_at").values_list("score", "pk")[:2]
    return Best(*best[0], len(best) == 1) if best else Best()


def best_scores(player: Player, game: str) -> dict[str, int | None]:
    """For each kind of deal that can be asked for."""
    if player.user_id:
        scores = {scope: score for scope, score, *_rest in _stored_bests(player.user_id, game)}
        scores[None] = scores.get(ALL_MODES)
    else:
        games = Attempt.objects.of(player).counted().filter(game=game)
        scores = dict(games.values_list("chosen_as").annotate(Max("score")))
    return {choice or ANY: scores.get(choice) for choice in (None, *Choice.values)}


@prepared
def _stored_bests(user_id: int, game: str) -> QuerySet[Any, Any]:
    totals = PlayerTotal.objects.filter(user=user_id, game=game)
    return totals.values_list("scope", "best_score", "best_attempt_id", "played")


def compared(name: str, total: PlayerTotal, comparison: Comparison) -> list[Figures]:
    """A player's figures, the published ones, and everyone's together."""
    played, won, score = (site_boards.site_sum(total.game, field) for field in site_boards.SUMMED)
    return [
        Figures(name, total.played, total.won, total.average_score),
        *(Figures(**vars(published)) for published in comparison.figures),
        Figures(_("This site"), played, won, ratio(score, played)),
    ]
