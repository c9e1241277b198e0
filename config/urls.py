from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from apps.accounts import api as accounts
from apps.accounts.token_sockets import admit_tokens
from apps.accounts.views import EmailView, accept_invitation, quick_sign_up
from apps.challenges import api as challenges
from apps.club.views import logo
from apps.core.server import threads
from apps.core.server.sockets import Socket
from apps.core.web.responses import bad_request, server_error
from apps.core.web.views import NoSuchRoute
from apps.leagues import api as leagues
from apps.leagues.live import LeagueBoardSocket
from apps.operations.health import healthz
from apps.pages.views.api_docs import api_docs
from apps.pages.views.languages import set_language
from apps.pages.views.scripts import script
from apps.play import api as play
from apps.play.socket import MoveSocket
from apps.puzzles import api as puzzles
from apps.races import api as races
from apps.races.live import RaceSocket
from apps.reviews import api as reviews
from apps.seasons import api as seasons
from apps.standings import api as standings
from apps.standings.live import BoardSocket
from apps.standings.months_api import SiteMonth

# Staff sign in through the same throttled form as everyone else.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

BOARD = "challenges/<uuid:id>/leaderboard/"
LEAGUE_BOARD = f"leagues/<uuid:league_id>/{BOARD}"
MONTH = "boards/<slug:game>/month/"

api_patterns = [
    path("me/", accounts.Me.as_view()),
    path("challenges/", challenges.Challenges.as_view()),
    path("challenges/today/", challenges.Today.as_view()),
    path("challenges/announced/", challenges.Announced.as_view()),
    path("challenges/<uuid:id>/", challenges.ChallengeDetail.as_view()),
    path("challenges/<uuid:id>/attempt/", play.RankedAttempt.as_view()),
    path("challenges/<uuid:id>/replay/", reviews.ChallengeReplay.as_view()),
    path(BOARD, standings.Leaderboard.as_view()),
    path(MONTH, SiteMonth.as_view()),
    path("leagues/", leagues.Leagues.as_view()),
    path("leagues/<uuid:league_id>/", leagues.LeagueDetail.as_view()),
    path(f"leagues/<uuid:league_id>/{MONTH}", leagues.LeagueMonth.as_view()),
    path("leagues/<uuid:league_id>/races/", races.LeagueRaces.as_view()),
    path(LEAGUE_BOARD, leagues.LeagueBoard.as_view()),
    path("leagues/<uuid:league_id>/seasons/", seasons.Seasons.as_view()),
    path("leagues/<uuid:league_id>/seasons/<uuid:id>/", seasons.SeasonDetail.as_view()),
    path("attempts/", play.Attempts.as_view()),
    path("attempts/<uuid:id>/", play.AttemptDetail.as_view()),
    path("attempts/<uuid:id>/moves/", play.Moves.as_view()),
    path("attempts/<uuid:id>/resign/", play.Resign.as_view()),
    path("attempts/<uuid:id>/replay/", reviews.AttemptReplay.as_view()),
    path("attempts/<uuid:id>/review/", reviews.Review.as_view()),
    path("attempts/<uuid:id>/hint/", reviews.Hint.as_view()),
    path("attempts/<uuid:id>/puzzle/", puzzles.PuzzleAnswer.as_view()),
    path("attempts/<uuid:id>/summary/", standings.Summary.as_view()),
    path("players/<str:name>/stats/", standings.PlayerStats.as_view()),
    path("races/", races.Races.as_view()),
    path("races/<uuid:id>/", races.RaceDetail.as_view()),
    path("races/<uuid:id>/join/", races.Join.as_view()),
    path("races/<uuid:id>/leave/", races.Leave.as_view()),
    path("races/<uuid:id>/start/", races.Start.as_view()),
    path("races/<uuid:id>/settings/", races.Settings.as_view()),
    path("races/<uuid:id>/remove/", races.Remove.as_view()),
    path("races/<uuid:id>/host/", races.Host.as_view()),
    path("races/<uuid:id>/rematch/", races.Rematch.as_view()),
    path("races/<uuid:id>/rounds/", races.Rounds.as_view()),
]


def _as_view(consumer: type[Socket]) -> Any:
    """Channels routes with Django's `path`, whose types know only of views."""
    return admit_tokens(consumer)


socket_patterns: list[Any] = [
    path("ws/attempts/<uuid:id>/", _as_view(MoveSocket)),
    path(f"ws/{BOARD}", _as_view(BoardSocket)),
    path(f"ws/{LEAGUE_BOARD}", _as_view(LeagueBoardSocket)),
    path("ws/races/<uuid:id>/", _as_view(RaceSocket)),
    re_path("", _as_view(Socket)),
]

urlpatterns = [
    path("api/v1/", include(api_patterns)),
    re_path("^api/v1/", NoSuchRoute.as_view()),
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("api/docs/", api_docs, name="api-docs"),
    path("accounts/invitation/<slug:token>/", accept_invitation, name="invitation"),
    path("accounts/quick/", quick_sign_up, name="account_quick"),
    path("accounts/email/", EmailView.as_view(), name="account_email"),
    path("accounts/", include("apps.oidc.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("language/", set_language, name="set_language"),
    path("bundle/<slug:name>.<slug:edition>.js", script, name="script"),
    path("logo/<slug:digest>/<slug:kind>.png", logo, name="logo"),
    path("healthz", healthz, name="healthz"),
    path("", include("apps.pages.urls")),
]
# What every new browser asks for, and is the same for all who read one language.
APP_FILES = ("/manifest.webmanifest", "/worker.js")
handler400 = bad_request
handler500 = server_error


def pool_for(method: str, path: str) -> threads.Pool:
    """The threads that serve a request."""
    match method, path.strip("/").split("/"):
        case _, ["static" | "bundle", *_] | ["manifest.webmanifest" | "worker.js" | "version"]:
            return threads.STATIC
        case _, ["api", "v1", "attempts" | "challenges", _, "moves" | "resign" | "attempt"]:
            return threads.GAMES
        case _, ["accounts", "oidc", "login" | "connect" | "callback"]:
            return threads.PROVIDER
        # These hash no password, and a whole room may come at once.
        case _, ["accounts", "quick"] | ["accounts", "oidc", _]:
            return threads.PAGES
        case ("POST", ["accounts", *_]) | ("POST", ["account", "delete"]):
            return threads.ACCOUNTS
        case (_, ["account", "export", _]) | (_, ["api", "schema"]) | (_, ["previews", _]):
            return threads.DOWNLOADS
        case _, [*_, "standings.csv"]:
            return threads.DOWNLOADS
        case _, ["admin", *_]:
            return threads.ADMIN
        case _, ["healthz"]:
            return threads.HEALTH
    return threads.PAGES
