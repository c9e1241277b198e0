from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ScoutingConfig(AppConfig):
    name = "apps.scouting"
    verbose_name = _("Scouting")

    def ready(self) -> None:
        from apps.play.signals import results_changed
        from apps.scouting.totals import follow_results

        results_changed.connect(follow_results)
