from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from apps.accounts.models import Token, User
from apps.accounts.tokens import make_token
from apps.core.refusals import Refusal


class Command(BaseCommand):
    help = "Prints a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="The account's name.")
        parser.add_argument(
            "--scope",
            choices=Token.Scope.values,
            default=Token.Scope.READ.value,
            help="read, the default, changes nothing. play marks the account as a bot for good.",
        )

    def handle(self, *args: Any, name: str, scope: str, **options: Any) -> None:
        try:
            user = User.objects.named(name.strip())
            secret = make_token(user, "daily-summit token", scope)
        except Refusal as refusal:
            raise CommandError(f"{name}: {refusal}") from None
        if scope == Token.Scope.PLAY:
            self.stderr.write(f"Warning: this token marks {user.username} as a bot, for good.")
        self.stdout.write(secret)
