from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from apps.challenges import numbers
from apps.challenges.dailies import DAY
from apps.core import clock
from apps.core.refusals import Refusal
from apps.operations.demo import enlist_bots, play_day


class Command(BaseCommand):
    help = "Fills an empty site with a month of dailies, played by bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="how many past days to play")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["days"] < 0:
            raise CommandError("--days cannot be negative.")
        if settings.EMBEDDED:
            call_command("migrate", verbosity=0)
        try:
            bots = enlist_bots()
        except Refusal as refusal:
            raise CommandError(refusal) from None
        days = [clock.today() - DAY * ago for ago in range(options["days"], -1, -1)]
        numbers.backdate(days[0])
        for day in tqdm(days, unit="day", disable=None):
            play_day(bots, day)
        self.stdout.write(f"{len(bots)} bots have played {len(days)} days of dailies.")
