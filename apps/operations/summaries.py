"""What a player is told when a game ends."""

from typing import Any

from django.urls import reverse

from apps.accounts.players import Player
from apps.core import clock
from apps.engine.cards import PACK
from apps.engine.summit import Summit
from apps.play.models import Attempt, Mode
from apps.standings.boards import Leaderboard, Placing
from apps.standings.statistics import best_of
from apps.standings.streaks import streak_of

BAR_LENGTH = 7


def summary_of(player: Player, attempt: Attempt, site_url: str) -> dict[str, Any]:
    challenge = attempt.challenge if attempt.mode == Mode.RANKED else None
    placing = Leaderboard(challenge).placing(player.user_id) if challenge else None
    is_daily = challenge and challenge.day
    streak = None
    if player.user_id and is_daily:
        streak = streak_of(player.user_id, attempt.game).current
    best = best_of(player, attempt.game)
    return {
        "rank": placing and placing.entry["rank"],
        "total": placing and placing.total,
        "percentile": placing and placing.percentile,
        "best_score": best.score,
        "new_best": best.attempt_id == attempt.pk and attempt.score > 0,
        "streak": streak,
        "share": share_text(attempt, placing, streak, site_url),
    }


def share_text(attempt: Attempt, placing: Placing | None, streak: int | None, site_url: str) -> str:
    """Made of what a board shows anyway, so it gives away no card and no move."""
    challenge, is_summit = attempt.challenge, attempt.game == Summit.game
    day = (challenge and challenge.day) or clock.day_of(attempt.began_at)
    deal = " ".join(challenge.title.split()) if challenge and not challenge.day else None
    heading = [deal or attempt.get_game_display(), day.isoformat()]
    if attempt.mode != Mode.RANKED:
        heading.append("free deal" if attempt.mode == Mode.FREE else "practice")

    result = f"{attempt.score:,} points" if is_summit else f"{attempt.score} of {len(PACK)} cards"
    if attempt.won:
        result += " 🚩 cleared" if is_summit else f" 🚩 in {attempt.move_count} moves"
    boasts = [
        *([f"🏅 {placing.entry['rank']:,} of {placing.total:,}"] if placing else []),
        *([f"🔥 {streak} days"] if streak and streak > 1 else []),
    ]
    path = (
        reverse("pages:challenge", args=[challenge.pk]) if challenge else f"/play/{attempt.game}/"
    )
    lines = [
        f"{'🏔️' if is_summit else '🌻'} {' · '.join(heading)}",
        f"{_bar(attempt, is_summit=is_summit)} {result}",
        "  ".join(boasts),
        site_url + path,
    ]
    return "\n".join(filter(None, lines))


def _bar(attempt: Attempt, *, is_summit: bool) -> str:
    # A strong Summit game, so that the bar says nothing of this deal's par.
    full = 2_100 if is_summit else len(PACK)
    filled = min(BAR_LENGTH, BAR_LENGTH * attempt.score // full)
    return ("🟩" if attempt.won else "🟨") * filled + "⬜" * (BAR_LENGTH - filled)
