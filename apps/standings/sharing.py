"""A result as text to pass on. It holds only totals, so no card, no move and no order of events."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.core import clock
from apps.games.registry import GAMES
from apps.play import position_cache
from apps.play.models import Attempt, Unreplayable
from apps.standings import targets
from apps.standings.places import Place

BAR_LENGTH = 7


def share_text(attempt: Attempt, place: Place | None, streak: int | None, site_url: str) -> str:
    """The last line has the address."""
    game = GAMES[attempt.game]
    result = game.describe_result(attempt.score, attempt.move_count, attempt.won)
    lines = [
        f"{game.emoji} {_heading(attempt)}",
        f"{_bar(attempt.score, game.strong_score, won=attempt.won)} {result}",
        "  ".join(_achievements(place, streak)),
        "  ".join(_story(attempt)),
        _invitation(attempt, site_url),
    ]
    return "\n".join(filter(None, lines))


def _heading(attempt: Attempt) -> str:
    title, challenge = GAMES[attempt.game].title, attempt.challenge
    if challenge is None:
        parts = [title, str(attempt.share_label or attempt.label)]
    elif challenge.number:
        parts = [f"{title} #{challenge.number}", str(attempt.share_label)]
    else:
        day = challenge.day or clock.day_of(attempt.began_at)
        name = title if challenge.day else " ".join(challenge.title.split())
        parts = [name, day.isoformat(), str(attempt.share_label)]
    return " · ".join(filter(None, parts))


def _achievements(place: Place | None, streak: int | None) -> list[str]:
    texts = []
    if place:
        figures = {"rank": intcomma(place.rank), "total": intcomma(place.total)}
        texts.append(_("🏅 %(rank)s of %(total)s") % figures)
    if streak and streak > 1:
        texts.append(ngettext("🔥 %(days)d day", "🔥 %(days)d days", streak) % {"days": streak})
    return texts


def _story(attempt: Attempt) -> list[str]:
    try:
        return GAMES[attempt.game].tell_story(position_cache.playthrough_of(attempt).steps())
    except Unreplayable:
        return []


def _invitation(attempt: Attempt, site_url: str) -> str:
    """To the same cards if a friend can have them, and otherwise to today's deal."""
    if attempt.challenge:
        return site_url + attempt.challenge.short_path
    if target := attempt if targets.is_target(attempt) else targets.target_of(attempt):
        address = site_url + targets.path_of(target)
        return _("Try the same cards: %(address)s") % {"address": address}
    address = site_url + reverse("pages:daily", args=[attempt.game])
    return _("Try today’s deal: %(address)s") % {"address": address}


def _bar(score: int, full: int, *, won: bool) -> str:
    filled = min(BAR_LENGTH, BAR_LENGTH * score // full)
    return ("🟩" if won else "🟨") * filled + "⬜" * (BAR_LENGTH - filled)
