from django.apps import AppConfig
from django.core import checks
from django.utils.translation import gettext_lazy as _


class ChatsConfig(AppConfig):
    name = "apps.chats"
    verbose_name = _("Chats")

    def ready(self) -> None:
        from apps.chats import configured, news
        from apps.races.signals import race_finished

        checks.register(configured.check_addresses)
        race_finished.connect(news.note_podium)
