from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "apps.leagues"

    def ready(self) -> None:
        from apps.accounts.signals import name_changed, suspension_changed
        from apps.leagues.boards import mark_leagues_changed, note_results
        from apps.play.signals import results_changed

        results_changed.connect(note_results)
        suspension_changed.connect(mark_leagues_changed)
        name_changed.connect(mark_leagues_changed)
