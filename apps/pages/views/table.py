"""The pages on which a game is played."""

from datetime import date, datetime
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.accounts.forms import NameForm
from apps.accounts.players import Player, player_of
from apps.challenges import dailies
from apps.challenges.models import Challenge, where_stopped
from apps.core import clock
from apps.core.storage.prepared import prepared
from apps.games.registry import GAMES
from apps.leagues.boards import leagues_of
from apps.pages.deal_kinds import deal_kinds
from apps.pages.target import target_setup
from apps.pages.views.start import start_by_name
from apps.play import lookup
from apps.play.models import Attempt
from apps.play.modes import Mode
from apps.play.replies import attempt_document
from apps.play.starts import needs_verified_email
from apps.play.throttle import throttle_replay
from apps.races.listings import races_of_attempts
from apps.standings.places import Place, place_of
from apps.standings.replacements import dailies_beside, replaces
from apps.standings.statistics import best_of

RULES_OF_THE_TABLE = ("free_undo", "hints", "one_attempt", "new_deal")


def free(request: HttpRequest, game: str) -> HttpResponse:
    """With no game under way the script starts one, so that a crawler's visit deals nothing."""
    if game not in settings.GAMES:
        raise Http404
    return _table(request, game, Mode.FREE, lookup.running_free(player_of(request), game))


def daily(request: HttpRequest, game: str) -> HttpResponse:
    today = dailies.current(game) if game in settings.GAMES else None
    if today is None:
        raise Http404
    return _ranked(request, today)


def challenge(request: HttpRequest, id: UUID) -> HttpResponse:
    found = Challenge.objects.find(id)
    if request.method != "POST":
        return _ranked(request, found)
    form = NameForm(request)
    return start_by_name(request, found, form) or _ranked(request, found, form)


def attempt(request: HttpRequest, id: UUID) -> HttpResponse:
    player = player_of(request)
    found = lookup.readable(player, id)
    if not found.belongs_to(player):
        return redirect("pages:review", id)
    if found.over:
        throttle_replay(player)
    elif found.round_ends_at and (rounds := races_of_attempts([id])):
        return redirect("pages:race", rounds[id].race_id)
    return _table(request, found.game, Mode(found.mode), found, found.challenge)


def _ranked(
    request: HttpRequest, challenge: Challenge, form: NameForm | None = None
) -> HttpResponse:
    player = player_of(request)
    if not player.user_id:
        form = form or NameForm(request)
    attempt = lookup.ranked(player, challenge.pk)
    return _table(request, challenge.game, Mode.RANKED, attempt, challenge, form)


def _table(
    request: HttpRequest,
    game: str,
    mode: Mode,
    attempt: Attempt | None,
    challenge: Challenge | None = None,
    form: NameForm | None = None,
) -> HttpResponse:
    player = player_of(request)
    # A challenge's only attempt is not started by opening its page.
    awaits_start = challenge is not None and attempt is None
    context = {
        "game": GAMES[game],
        "mode": mode,
        "challenge": challenge,
        "place": _place(player, attempt),
        "leagues": leagues_of(player.user_id) if mode.rules.on_board else [],
        "awaits_start": awaits_start,
        "form": form,
        "unfinished": awaits_start and _unfinished_daily(player, game),
        "replaced": _replaced(player, challenge) if challenge else [],
        "ends_at": _ends_at(challenge, attempt),
        "needs_email": awaits_start and needs_verified_email(player),
        "setup": {
            "game": game,
            "mode": mode,
            "rules": {name: getattr(mode.rules, name) for name in RULES_OF_THE_TABLE},
            "attempt": attempt and attempt_document(attempt),
            "challenge": challenge and challenge.pk,
            "best": None if mode.rules.new_deal else best_of(player, game).score,
            "target": target_setup(attempt),
            "kinds": deal_kinds(request, game) if mode.rules.new_deal else None,
        },
    }
    return render(request, "table/play.html", context, status=form.status if form else 200)


def _ends_at(challenge: Challenge | None, attempt: Attempt | None) -> datetime | None:
    """For the clock over a special, which may leave only minutes."""
    if challenge is None or challenge.day or challenge.voided:
        return None
    if attempt:
        return None if attempt.over else attempt.deadline
    return challenge.seals_at if challenge.state == "open" else None


def _replaced(player: Player, challenge: Challenge) -> list[tuple[Challenge, Attempt | None]]:
    """The voided deals whose day this one has taken, each with the player's attempt at it."""
    voided = [daily for daily in dailies_beside(challenge) if replaces(challenge, daily)]
    return [(daily, lookup.ranked(player, daily.pk)) for daily in voided]


def _place(player: Player, attempt: Attempt | None) -> Place | None:
    if not (attempt and attempt.challenge and attempt.is_played):
        return None
    return place_of(player.user_id, attempt.challenge)


def _unfinished_daily(player: Player, game: str) -> Attempt | None:
    """A game begun before midnight, which a reload of the daily's address no longer shows."""
    unfinished = _running_before(clock.today(), player.user_id, game) if player.user_id else []
    return next(iter(unfinished), None)


@prepared
def _running_before(day: date, user_id: int, game: str) -> QuerySet[Attempt]:
    running = Attempt.objects.running().filter(user=user_id, game=game, mode=Mode.RANKED)
    playable = running.exclude(where_stopped("challenge__"))
    return playable.filter(challenge__day__lt=day)
