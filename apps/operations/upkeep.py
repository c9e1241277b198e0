"""The sweep asks the database what is due, so a missed or doubled run repairs itself."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache

from apps.challenges import dailies, vetting
from apps.core import clock
from apps.operations.guests import forget_old_guests
from apps.operations.voiding import withdraw_voided
from apps.play.endings import expire_overdue
from apps.play.models import Attempt

TIDY_EVERY_SECONDS = 3600


def sweep() -> None:
    prepare_today()
    expire_overdue(Attempt.objects.all())
    withdraw_voided()
    vetting.vet_pending()
    vetting.prepare_dailies(vetting.coming_days())
    if cache.add("tidied", True, TIDY_EVERY_SECONDS):
        forget_old_guests()
        Session.objects.filter(expire_date__lt=clock.now()).delete()


def prepare_today() -> None:
    for game in settings.GAMES:
        dailies.retime(game)
    vetting.prepare_dailies([clock.today()])
