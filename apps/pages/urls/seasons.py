from django.urls import path

from apps.pages.views import seasons

urlpatterns = [
    path("leagues/<uuid:id>/seasons/", seasons.index, name="seasons"),
    path("leagues/<uuid:id>/seasons/new/", seasons.new, name="season_new"),
    path("leagues/<uuid:id>/seasons/<uuid:season_id>/", seasons.season, name="season"),
    path("leagues/<uuid:id>/seasons/<uuid:season_id>/edit/", seasons.edit, name="season_edit"),
    path(
        "leagues/<uuid:id>/seasons/<uuid:season_id>/call-off/",
        seasons.call_off,
        name="season_call_off",
    ),
]
