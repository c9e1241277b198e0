"""What can be played now, and how the player is doing."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.players import Player, player_of
from apps.challenges import dailies
from apps.challenges.models import Challenge
from apps.core import clock
from apps.play import lookup
from apps.play.endings import expire_if_few
from apps.play.models import Attempt
from apps.reviews.analysis_requests import newest_unlocked
from apps.standings.places import Place, places_of
from apps.standings.streaks import Streak, streaks_of


@dataclass(frozen=True)
class Progress:
    """How far the player has got with a challenge."""

    challenge: Challenge
    attempt: Attempt | None
    place: Place | None
    is_final: bool


@dataclass(frozen=True)
class Daily:
    today: Progress
    yesterday: Progress | None
    streak: Streak | None


def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    recent = _recent_progress(player)
    current = [progress for progress in recent if progress.challenge.state == "open"]
    streaks = streaks_of(player.user_id, settings.GAMES) if player.user_id else {}
    todays = [_daily(progress, recent, streaks) for progress in current if progress.challenge.day]
    midnight = clock.midnight(clock.today() + dailies.DAY)
    context = {
        "today": clock.today(),
        "next_deal_at": min((d.today.challenge.closes_at for d in todays), default=midnight),
        "dailies": todays,
        "specials": [progress for progress in current if not progress.challenge.day],
        "closing": [progress for progress in recent if _is_in_extra_time(progress)],
        "review": newest_unlocked(player),
    }
    return render(request, "home/page.html", context)


def _recent_progress(player: Player) -> list[Progress]:
    found = dailies.recent_challenges()
    # A daily that was voided and replaced gives way to its replacement.
    by_slot = {(c.game, c.day or c.pk): c for c in found} | {
        (c.game, c.day or c.pk): c for c in found if not c.voided
    }
    challenges = list(by_slot.values())
    attempts = lookup.ranked_at(player, [challenge.pk for challenge in challenges])
    sealed = [c for c in challenges if c.sealed and c.pk in attempts]
    final = sealed if expire_if_few([challenge.pk for challenge in sealed]) else []
    places = places_of(player.user_id, [c for c in challenges if c.pk in attempts])
    return [Progress(c, attempts.get(c.pk), places.get(c.pk), c in final) for c in challenges]


def _daily(today: Progress, recent: list[Progress], streaks: dict[str, Streak]) -> Daily:
    game = today.challenge.game
    before = (game, clock.today() - dailies.DAY)
    yesterday = next((p for p in recent if (p.challenge.game, p.challenge.day) == before), None)
    return Daily(today, yesterday, streaks.get(game))


def _is_in_extra_time(progress: Progress) -> bool:
    attempt = progress.attempt
    return progress.challenge.state == "closing" and bool(attempt and not attempt.over)
