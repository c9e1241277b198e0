from django.urls import path

from apps.pages.urls import app, exports, leagues, races, seasons, short
from apps.pages.views import (
    account,
    archive,
    boards,
    challenge,
    fairness,
    guide,
    home,
    lesson,
    practice,
    profile,
    puzzles,
    replay,
    table,
    tokens,
)

app_name = "pages"

urlpatterns = [
    path("", home.home, name="home"),
    path("play/<slug:game>/", table.free, name="play"),
    path("daily/<slug:game>/", table.daily, name="daily"),
    path("challenges/<uuid:id>/", challenge.challenge, name="challenge"),
    path("challenges/<uuid:id>/play/", table.challenge, name="challenge_play"),
    path("challenges/<uuid:id>/line/", replay.best_line, name="challenge_line"),
    path("challenges/<uuid:id>/practice/", practice.challenge, name="challenge_practice"),
    path("practice/", practice.seed, name="practice"),
    path("attempts/<uuid:id>/", table.attempt, name="attempt"),
    path("attempts/<uuid:id>/review/", replay.review, name="review"),
    path("puzzles/", puzzles.puzzles, name="puzzles"),
    path("boards/", boards.index, name="boards"),
    path("boards/<slug:game>/<slug:slug>/", boards.board, name="board"),
    path("archive/", archive.archive, name="archive"),
    path("how-to-play/", guide.index, name="help_index"),
    path("how-to-play/<slug:game>/", guide.guide, name="help"),
    path("learn/<slug:game>/", lesson.lesson, name="lesson"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("account/", account.account, name="account"),
    path("account/export/<slug:kind>/", account.export, name="export"),
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<int:id>/revoke/", tokens.revoke, name="token_revoke"),
    path("account/delete/", account.delete, name="delete_account"),
    path("fairness/", fairness.fairness, name="fairness"),
    *app.urlpatterns,
    *exports.urlpatterns,
    *leagues.urlpatterns,
    *races.urlpatterns,
    *seasons.urlpatterns,
    *short.urlpatterns,
]
