"""What can be played now, and how the player is doing."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.accounts.players import Player, player_of
from apps.challenges import dailies
from apps.challenges.announcements import announced
from apps.challenges.models import Challenge
from apps.core import clock
from apps.games.registry import GAMES
from apps.leagues.boards import leagues_of
from apps.pages.current_deals import (
    next_deal_at,
    seconds_until_change,
    times_to_relist,
    todays_dailies,
)
from apps.play import lookup
from apps.play.endings import expire_if_few
from apps.play.models import Attempt
from apps.races import listings
from apps.reviews.readings import unread_review
from apps.seasons import champions
from apps.standings.places import Place, places_of
from apps.standings.replacements import replaces
from apps.standings.streaks import Streak, streaks_of


@dataclass(frozen=True)
class Progress:
    """How far the player has got with a challenge."""

    challenge: Challenge
    attempt: Attempt | None
    place: Place | None
    is_final: bool

    @property
    def is_left(self) -> bool:
        return not (self.challenge.voided or (self.attempt and self.attempt.over))


@dataclass(frozen=True)
class Daily:
    today: Progress
    # At the voided deals whose day this one has taken.
    replaced: list[Progress]
    yesterday: Progress | None
    streak: Streak | None

    @property
    def is_untouched(self) -> bool:
        """Then its card is the same for everyone with the same `looks`, and can be cached."""
        return not (self.today.attempt or self.replaced or self.today.challenge.voided)

    @property
    def looks(self) -> tuple[object, ...]:
        """A guest has no streak, which tells them from a player whose streak is 0."""
        deal = self.today.challenge
        labels = (deal.appraised, deal.winnable, deal.difficulty, deal.known, deal.description)
        return (deal.pk, *labels, self.streak and self.streak.current)

    @property
    def has_record(self) -> bool:
        before = self.yesterday
        is_of_note = before and (
            before.challenge.voided or (before.attempt and before.attempt.over)
        )
        return bool(self.streak and (self.streak.longest or is_of_note))


def home(request: HttpRequest) -> HttpResponse:
    player, challenges = player_of(request), dailies.recent_challenges()
    recent, todays = _progress(player, challenges), todays_dailies(challenges).values()
    streaks = streaks_of(player.user_id, settings.GAMES) if player.user_id else {}
    others = [p for p in recent if p.challenge.state == "open" and p.challenge not in todays]
    specials = [progress for progress in others if not progress.challenge.day]
    is_complete = all(p.is_final for p in recent if p.challenge.sealed and p.attempt)
    leagues = leagues_of(player.user_id)
    coming, races = announced(), listings.for_home(player.user_id)
    openings = [special.opens_at for special in coming] + (times_to_relist(races) if races else [])
    at_todays = [progress for progress in recent if progress.challenge in todays]
    closing = [progress for progress in recent if _is_in_extra_time(progress)]
    context = {
        "headline": _headline(player, at_todays, closing + others),
        "today": clock.today(),
        "next_deal_at": next_deal_at(todays),
        "changes_in": seconds_until_change(challenges, is_complete=is_complete, also=openings),
        "dailies": [_daily(p, recent, streaks) for p in at_todays],
        "extended": [p for p in others if p.challenge.day and not p.challenge.voided],
        "specials": specials,
        "open_specials": [progress for progress in specials if not progress.challenge.voided],
        "closing": closing,
        "announced": coming,
        "races": races,
        # A race that is not listed is the player's own, or their league's.
        "races_come_first": not all(race.listed for race in races),
        "leagues": leagues,
        "crowns": champions.untold(player.user_id) if player.user_id and leagues else [],
        "review": unread_review(player),
    }
    return render(request, "home/page.html", context)


def _headline(player: Player, todays: list[Progress], others: list[Progress]) -> str:
    if not player.user_id or all(p.challenge.voided for p in todays):
        return _("One deal a day, the same for everyone")
    left = [p for p in todays if p.is_left] or [p for p in others if p.is_left]
    if not left:
        return _("All done for today")
    first = min(left, key=lambda p: not p.attempt)
    deal = first.challenge
    name = {"game": GAMES[deal.game].title if first in todays else deal.display_title}
    if first.attempt:
        return _("%(game)s is under way") % name
    if len(left) == 1:
        return _("%(game)s is still to play") % name
    text = ngettext("%(count)s deal to play today", "%(count)s deals to play today", len(left))
    return text % {"count": len(left)}


def _progress(player: Player, challenges: list[Challenge]) -> list[Progress]:
    attempts = lookup.ranked_at(player, [challenge.pk for challenge in challenges])
    sealed = [c for c in challenges if c.sealed and c.pk in attempts]
    final = sealed if expire_if_few([challenge.pk for challenge in sealed]) else []
    places = places_of(player.user_id, [c for c in challenges if c.pk in attempts])
    return [Progress(c, attempts.get(c.pk), places.get(c.pk), c in final) for c in challenges]


def _daily(today: Progress, recent: list[Progress], streaks: dict[str, Streak]) -> Daily:
    game = today.challenge.game
    before = (game, clock.today() - dailies.DAY)
    yesterdays = [p for p in recent if (p.challenge.game, p.challenge.day) == before]
    return Daily(
        today,
        replaced=[p for p in recent if replaces(today.challenge, p.challenge)],
        yesterday=min(yesterdays, key=lambda p: p.challenge.voided, default=None),
        streak=streaks.get(game),
    )


def _is_in_extra_time(progress: Progress) -> bool:
    attempt = progress.attempt
    return progress.challenge.state == "closing" and bool(attempt and not attempt.over)
