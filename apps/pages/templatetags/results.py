"""Live boards, and what pages say beside them of a player's own result."""

import json

from django import template
from django.utils.html import format_html, format_html_join

from apps.challenges.models import Challenge
from apps.core import clock
from apps.games.registry import GAMES
from apps.standings.exclusions import exclusion_of

register = template.Library()

register.filter("exclusion", exclusion_of)


@register.simple_tag(takes_context=True)
def live_board_data(context: template.Context) -> str:
    """The attributes on which the script mounts a board. `boards/live.html` lists what it reads."""
    challenge = context["challenge"]
    league, place, attempt = map(context.get, ("league", "place", "attempt"))
    within = f"leagues/{league.pk}/" if league else ""
    flags = {
        "ranks-moves": GAMES[challenge.game].ranks_by_moves,
        "closed": challenge.state != "open",
        "final": challenge.sealed or challenge.voided,
        "voided": challenge.voided,
        "replaced": context.get("replacements"),
        "company": context.get("company") and not (challenge.sealed or challenge.voided),
    }
    data = {
        "leaderboard": f"/ws/{within}challenges/{challenge.pk}/leaderboard/",
        "challenge": challenge.pk,
        "game": challenge.game,
    } | {name: "" for name, holds in flags.items() if holds}
    if tabs := context.get("tabs"):
        data["leagues"] = json.dumps([{"id": str(pk), "name": name} for pk, name in tabs])
    if league:
        data["league-version"] = context["version"]
    elif place:
        data["entry"] = json.dumps(place.entry)
    elif attempt and attempt.removal_reason:
        data["removed"] = json.dumps({"score": attempt.score, "moves": attempt.move_count})
    return format_html_join(" ", 'data-{}="{}"', data.items())


@register.filter
def league_address(challenge: Challenge) -> str:
    """Where its board is, within any league's address."""
    day = challenge.day or clock.day_of(challenge.opens_at)
    return f"days/?day={day.isoformat()}#challenge-{challenge.pk}"


@register.filter
def live(text: object, figure: str) -> str:
    """The script keeps it in step with the board of the enclosing `data-figures-of`."""
    return format_html('<span data-figure="{}">{}</span>', figure, text)
