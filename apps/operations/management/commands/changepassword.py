from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from apps.accounts import tokens
from apps.accounts.models import User


class Command(changepassword.Command):
    help = "Resets a player's password, and revokes their API tokens."

    def handle(self, *args: Any, **options: Any) -> str | None:
        said = super().handle(*args, **options)
        tokens.revoke_after_reset(user=User.objects.get(username=options["username"] or getuser()))
        return said
