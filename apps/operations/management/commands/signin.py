from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from apps.accounts.models import User
from apps.core.refusals import NotFound
from apps.oidc import links

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Prints a link that signs in to an account once, within a day."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the player's name")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = User.objects.named(options["name"])
        except NotFound as refusal:
            raise CommandError(f"{refusal} To make an admin, run createsuperuser.") from None
        if not user.is_active:
            raise CommandError(f"{user} is suspended.")
        self.stdout.write((settings.SITE_URL or USUAL_ADDRESS) + links.path_for(user))
