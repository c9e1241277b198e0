from django.urls import path, register_converter
from django.urls.converters import StringConverter

from apps.pages.views import exports


class KindConverter(StringConverter):
    regex = "csv|txt"


register_converter(KindConverter, "export")

FILE = "standings.<export:kind>"

urlpatterns = [
    path(f"challenges/<uuid:id>/{FILE}", exports.challenge, name="challenge_export"),
    path(f"boards/<slug:game>/<slug:slug>/{FILE}", exports.board, name="board_export"),
    path(
        f"leagues/<uuid:id>/challenges/<uuid:challenge_id>/{FILE}",
        exports.league_challenge,
        name="league_challenge_export",
    ),
    path(
        f"leagues/<uuid:id>/month/<slug:game>/{FILE}",
        exports.league_month,
        name="league_month_export",
    ),
    path(
        f"leagues/<uuid:id>/seasons/<uuid:season_id>/{FILE}", exports.season, name="season_export"
    ),
    path(f"races/<uuid:id>/{FILE}", exports.race, name="race_export"),
]
