from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaguesConfig(AppConfig):
    name = "apps.leagues"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        from apps.accounts.signals import invitation_wanted, name_changed, suspension_changed
        from apps.leagues.boards import mark_leagues_changed, note_results
        from apps.leagues.newcomers import came_by_link
        from apps.play.signals import results_changed

        results_changed.connect(note_results)
        suspension_changed.connect(mark_leagues_changed)
        name_changed.connect(mark_leagues_changed)
        invitation_wanted.connect(came_by_link)
