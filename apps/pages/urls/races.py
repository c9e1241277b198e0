from django.urls import path

from apps.pages.views import race, race_screen, races

urlpatterns = [
    path("races/", races.index, name="races"),
    path("races/new/", races.new, name="new_race"),
    path("races/<uuid:id>/", race.race, name="race"),
    path("races/<uuid:id>/screen/", race_screen.screen, name="race_screen"),
]
