from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "apps.standings"

    def ready(self) -> None:
        from apps.play.signals import results_changed
        from apps.standings.recording import record_results

        results_changed.connect(record_results)
