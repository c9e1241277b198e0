from django.apps import AppConfig


class StandingsConfig(AppConfig):
    name = "apps.standings"

    def ready(self) -> None:
        from apps.accounts.signals import name_changed
        from apps.challenges.signals import challenge_voided
        from apps.play.signals import results_changed
        from apps.standings.results import mark_boards_changed, update_results
        from apps.standings.voided import withdraw_first_results

        results_changed.connect(update_results)
        challenge_voided.connect(withdraw_first_results)
        name_changed.connect(mark_boards_changed)
