from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import pgettext_lazy


class PlayConfig(AppConfig):
    name = "apps.play"
    verbose_name = pgettext_lazy("section of the admin", "Play")

    def ready(self) -> None:
        from apps.play.guests import adopt_on_sign_in

        user_logged_in.connect(adopt_on_sign_in)
