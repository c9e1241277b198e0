from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PlayConfig(AppConfig):
    name = "apps.play"

    def ready(self) -> None:
        from apps.play.guests import adopt_on_sign_in

        user_logged_in.connect(adopt_on_sign_in)
