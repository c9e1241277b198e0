from django.urls import path

from apps.pages.views import league_boards, leagues

urlpatterns = [
    path("leagues/", leagues.index, name="leagues"),
    path("leagues/join/<slug:token>/", leagues.join, name="league_join"),
    path("leagues/<uuid:id>/", league_boards.league, name="league"),
    path("leagues/<uuid:id>/days/", league_boards.days, name="league_days"),
    path("leagues/<uuid:id>/head-to-head/", league_boards.head_to_head, name="league_rivals"),
    path("leagues/<uuid:id>/leave/", leagues.leave, name="league_leave"),
    path("leagues/<uuid:id>/remove/<str:name>/", leagues.remove, name="league_remove"),
    path("leagues/<uuid:id>/renew/", leagues.renew, name="league_renew"),
    path("leagues/<uuid:id>/revoke/", leagues.revoke, name="league_revoke"),
]
