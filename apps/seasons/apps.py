from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "apps.seasons"

    def ready(self) -> None:
        from apps.play.signals import result_will_change, results_changed
        from apps.seasons.changes import note_results, store_before_change

        result_will_change.connect(store_before_change)
        results_changed.connect(note_results)
