"""A result as text to pass on. It holds what a board shows anyway, so no card and no move."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.core import clock
from apps.games.registry import GAMES
from apps.play.models import Attempt
from apps.standings.places import Place

BAR_LENGTH = 7


def share_text(attempt: Attempt, place: Place | None, streak: int | None, site_url: str) -> str:
    game, challenge = GAMES[attempt.game], attempt.challenge
    day = (challenge and challenge.day) or clock.day_of(attempt.began_at)
    title = " ".join(challenge.title.split()) if challenge and not challenge.day else game.title
    mode = attempt.mode_rules.share_label or ("" if challenge else attempt.get_mode_display())
    heading = [title, day.isoformat(), str(mode)]
    result = game.describe_result(attempt.score, attempt.move_count, attempt.won)
    if challenge:
        path = reverse("pages:challenge", args=[challenge.pk])
    else:
        path = reverse("pages:play", args=[game.id])
    lines = [
        f"{game.emoji} {' · '.join(filter(None, heading))}",
        f"{_bar(attempt.score, game.strong_score, won=attempt.won)} {result}",
        "  ".join(_achievements(place, streak)),
        site_url + path,
    ]
    return "\n".join(filter(None, lines))


def _achievements(place: Place | None, streak: int | None) -> list[str]:
    texts = []
    if place:
        figures = {"rank": intcomma(place.rank), "total": intcomma(place.total)}
        texts.append(_("🏅 %(rank)s of %(total)s") % figures)
    if streak and streak > 1:
        texts.append(ngettext("🔥 %(days)d day", "🔥 %(days)d days", streak) % {"days": streak})
    return texts


def _bar(score: int, full: int, *, won: bool) -> str:
    filled = min(BAR_LENGTH, BAR_LENGTH * score // full)
    return ("🟩" if won else "🟨") * filled + "⬜" * (BAR_LENGTH - filled)
