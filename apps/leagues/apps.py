from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "apps.leagues"

    def ready(self) -> None:
        from apps.leagues.boards import note_results
        from apps.play.signals import results_changed

        results_changed.connect(note_results)
