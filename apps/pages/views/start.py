"""A guest's way into a ranked game: one press makes their account and starts their attempt."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from apps.accounts import quick
from apps.accounts.forms import NameForm
from apps.accounts.players import player_of
from apps.challenges import dailies
from apps.challenges.models import Challenge
from apps.core.refusals import Refusal
from apps.play.starts import start_ranked


def start_by_name(
    request: HttpRequest, challenge: Challenge, form: NameForm
) -> HttpResponse | None:
    """None if the name is refused. Whatever else is in the way, the table's panel explains."""
    if challenge.voided or challenge.state != "open" or not quick.is_offered(request):
        return redirect("pages:challenge_play", challenge.pk)
    is_todays = challenge.day and dailies.current(challenge.game) == challenge
    if not form.sign_up():
        return None
    # Even a refusal ends in a redirect, which carries the new account's session.
    with suppress(Refusal):
        start_ranked(player_of(request), challenge.pk)
        name, key = ("daily", challenge.game) if is_todays else ("challenge_play", challenge.pk)
        return redirect(f"{reverse(f'pages:{name}', args=[key])}#dealt")
    return redirect("pages:challenge_play", challenge.pk)
