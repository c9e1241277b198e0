from django.urls import path
from django.views.generic import TemplateView

from apps.pages.views import replay, table

app_name = "pages"

blank = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", blank, name="home"),
    path("play/<slug:game>/", table.free, name="play"),
    path("daily/<slug:game>/", table.daily, name="daily"),
    path("challenges/<uuid:id>/", blank, name="challenge"),
    path("challenges/<uuid:id>/play/", table.challenge, name="challenge_play"),
    path("challenges/<uuid:id>/line/", replay.best_line, name="challenge_line"),
    path("attempts/<uuid:id>/", table.attempt, name="attempt"),
    path("attempts/<uuid:id>/review/", replay.review, name="review"),
    path("boards/", blank, name="boards"),
    path("archive/", blank, name="archive"),
    path("leagues/", blank, name="leagues"),
    path("how-to-play/", blank, name="help_index"),
    path("how-to-play/<slug:game>/", blank, name="help"),
    path("players/<str:name>/", blank, name="profile"),
    path("account/", blank, name="account"),
    path("fairness/", blank, name="fairness"),
]
