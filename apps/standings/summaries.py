"""What a player is told when a game ends."""

from typing import Any

from django.db.models import Max

from apps.accounts.players import Player
from apps.challenges.models import Challenge
from apps.play.endings import apply_void
from apps.play.models import Attempt
from apps.standings.boards import Leaderboard
from apps.standings.exclusions import exclusion_of
from apps.standings.next_deals import next_deals
from apps.standings.places import Place, place_of
from apps.standings.sharing import share_text
from apps.standings.statistics import best_of
from apps.standings.streaks import streak_of


def summary_of(player: Player, attempt: Attempt, site_url: str) -> dict[str, Any]:
    challenge = attempt.challenge if attempt.mode_rules.on_board else None
    if challenge and challenge.voided:
        apply_void(attempt.pk)  # The worker may not have withdrawn it from the best score yet.
    place = _place(player, challenge) if challenge else None
    streak = None
    if player.user_id and challenge and challenge.day:
        streak = streak_of(player.user_id, attempt.game).current
    best = best_of(player, attempt.game, attempt.chosen_as)
    return {
        "rank": place and place.rank,
        "total": place and place.total,
        "percentile": place and place.percentile,
        "exclusion": exclusion_of(attempt),
        "best_score": best.score,
        "new_best": best.attempt_id == attempt.pk and not best.is_alone and _beat(player, attempt),
        "streak": streak,
        "share": share_text(attempt, place, streak, site_url),
        "review_locked": attempt.hides_cards_from_owner,
        "par": challenge and challenge.par,
        "fair_score": challenge and challenge.fair_score,
        **next_deals(player.user_id, attempt.game),
    }


def _place(player: Player, challenge: Challenge) -> Place | None:
    """Reading a sealed board first ends the games that were left unfinished."""
    if challenge.sealed:
        return Leaderboard(challenge).place_of(player.user_id)
    return place_of(player.user_id, challenge)


def _beat(player: Player, attempt: Attempt) -> bool:
    """Whether there was a best score when it ended, and it did better than that."""
    games = Attempt.objects.of(player).counted().exclude(pk=attempt.pk)
    alike = games.filter(game=attempt.game, chosen_as=attempt.chosen_as)
    before = alike.filter(ended_at__lte=attempt.ended_at).aggregate(best=Max("score"))["best"]
    return before is not None and attempt.score > before
