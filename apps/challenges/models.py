from datetime import date, datetime, timedelta
from typing import Literal
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import LessThanOrEqual
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage.prepared import prepared
from apps.engine import decks
from apps.games.registry import GAMES, game_choices

# How long after closing the attempts under way may still finish, unless a special sets another.
EXTRA_TIME = timedelta(hours=1)
MOST_EXTRA_TIME = timedelta(days=1)

State = Literal["draft", "scheduled", "open", "closing", "sealed"]
STATE_LABELS = {
    "draft": _("draft"),
    "scheduled": _("scheduled"),
    "open": pgettext_lazy("challenge", "open"),
    "closing": _("closing"),
    "sealed": _("sealed"),
}


class Kind(models.TextChoices):
    DAILY = "daily", _("Daily")
    SPECIAL = "special", _("Special")


class Source(models.TextChoices):
    SERVICE = "service", _("Picked by the daily task")
    SECRET = "secret", _("A fresh secret seed")
    PHRASE = "phrase", _("A phrase, with a secret suffix")
    EXACT = "exact", _("An exact seed")
    PASTED = "pasted", _("52 pasted cards")


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


def daily_title(game: str, day: date) -> str:
    """In the reader's language."""
    # Translators: a date format, in the letters of Django's `date` filter.
    written = date_format(day, gettext("j F Y"))
    return gettext("%(game)s, %(day)s") % {"game": GAMES[game].title, "day": written}


def where_sealed(via: str = "") -> Q:
    """What `Challenge.seals_at` says, for a query. `via` leads to the challenge: "challenge__"."""
    now, closed_by = clock.now(), f"{via}closes_at__lte"
    is_sealed = Q(LessThanOrEqual(F(f"{via}closes_at") + F(f"{via}extra_time"), now))
    # The others follow from it, but use the index, and spare SQLite adding times in Python.
    return Q(**{closed_by: now}) & (Q(**{closed_by: now - MOST_EXTRA_TIME}) | is_sealed)


def where_stopped(via: str = "") -> Q:
    """Sealed or voided, so that no move counts."""
    return where_sealed(via) | Q(**{f"{via}voided_at__isnull": False})


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def visible(self) -> "ChallengeQuerySet":
        """Those that players may know of."""
        return self.filter(published=True, opens_at__lte=clock.now(), game__in=settings.GAMES)

    def open(self) -> "ChallengeQuerySet":
        return self.visible().filter(closes_at__gt=clock.now(), voided_at=None)

    def sealed(self) -> "ChallengeQuerySet":
        return self.visible().filter(where_sealed())

    def stopped(self) -> "ChallengeQuerySet":
        return self.filter(where_stopped())

    def unopened(self) -> "ChallengeQuerySet":
        return self.filter(Q(published=False) | Q(opens_at__gt=clock.now()))

    def dailies(self, game: str) -> "ChallengeQuerySet":
        return self.filter(kind=Kind.DAILY, game=game, published=True)

    def of_day(self, day: date) -> "ChallengeQuerySet":
        """Its dailies, and then the specials that opened on it, as in the archive."""
        start, end = clock.midnight(day), clock.midnight(day + timedelta(days=1))
        of_day = Q(day=day) | Q(day=None, opens_at__gte=start, opens_at__lt=end)
        return self.filter(of_day).order_by("kind", "game", "opens_at")

    def find(self, challenge_id: UUID) -> "Challenge":
        """Among all that are visible."""
        for challenge in _visible_with_id(challenge_id):
            return challenge
        raise NotFound(_("There is no such challenge."))


class Challenge(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.SPECIAL)
    day = models.DateField(_("day"), null=True, blank=True)
    # A published daily's day, counted from `FirstDay`.
    number = models.PositiveIntegerField(null=True, editable=False, db_index=True)
    # Empty for a daily that staff have not named. People are shown `display_title`.
    title = models.CharField(_("title"), max_length=80, blank=True)
    description = models.TextField(_("description"), max_length=1000, blank=True)
    opens_at = models.DateTimeField(_("opens at"))
    closes_at = models.DateTimeField(_("closes at"), db_index=True)
    extra_time = models.DurationField(_("extra time"), default=EXTRA_TIME, db_default=EXTRA_TIME)
    published = models.BooleanField(_("published"), default=False)
    # While it is scheduled, players are shown its title and its opening time.
    announced = models.BooleanField(_("announced"), default=False, db_default=False)
    # No closing time was chosen, so a draft that is published late still gets its whole day.
    lasts_a_day = models.BooleanField(default=False)

    # Secret until sealed.
    seed = models.TextField(editable=False)
    deck = models.CharField(max_length=155, editable=False)
    best_line = models.TextField(blank=True, editable=False)

    source = models.CharField(max_length=8, choices=Source, default=Source.SERVICE)
    known = models.BooleanField(default=False)

    # The solver's findings. `winnable` is null until it has looked, and if it could not decide.
    appraised = models.BooleanField(default=False)
    winnable = models.BooleanField(null=True)
    par = models.PositiveIntegerField(null=True)
    fair_score = models.PositiveIntegerField(null=True)
    difficulty = models.CharField(max_length=8, choices=Difficulty, blank=True)

    # Set while "Find me a deal" is searching.
    sought_difficulty = models.CharField(max_length=8, choices=Difficulty, blank=True)
    deals_tried = models.PositiveIntegerField(default=0)

    voided_at = models.DateTimeField(null=True)
    void_reason = models.CharField(max_length=300, blank=True)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("challenge"), _("challenges")
        constraints = [
            models.UniqueConstraint(
                fields=["game", "day"],
                condition=Q(kind=Kind.DAILY, published=True, voided_at=None),
                name="one_daily_per_game_and_day",
            ),
            models.CheckConstraint(
                condition=Q(kind=Kind.DAILY, day__isnull=False) | Q(kind=Kind.SPECIAL, day=None),
                name="only_dailies_have_a_day",
            ),
            models.CheckConstraint(
                condition=Q(closes_at__gt=F("opens_at")), name="challenge_closes_after_opening"
            ),
            models.CheckConstraint(
                condition=Q(extra_time__range=(timedelta(0), MOST_EXTRA_TIME)),
                name="extra_time_is_a_day_at_most",
            ),
        ]

    def __str__(self) -> str:
        return self.display_title

    @property
    def display_title(self) -> str:
        return self.title or (daily_title(self.game, self.day) if self.day else "")

    @property
    def page_title(self) -> str:
        """For a tab, and for a link's preview."""
        if self.number:
            return f"{self.title or GAMES[self.game].title} #{self.number}"
        return self.display_title

    @property
    def short_path(self) -> str:
        """The address to pass on."""
        if self.number:
            return reverse("pages:numbered", args=[self.game, self.number])
        return reverse("pages:challenge", args=[self.pk])

    @property
    def cards(self) -> decks.Deck:
        return tuple(self.deck.split())

    @property
    def commitment(self) -> str:
        return decks.commitment(self.seed, self.cards)

    @property
    def seals_at(self) -> datetime:
        return self.closes_at + self.extra_time

    @property
    def state(self) -> State:
        now = clock.now()
        if not self.published:
            return "draft"
        if now < self.opens_at:
            return "scheduled"
        if now < self.closes_at:
            return "open"
        return "closing" if now < self.seals_at else "sealed"

    @property
    def state_label(self) -> str:
        return gettext("voided") if self.voided else str(STATE_LABELS[self.state])

    @property
    def has_opened(self) -> bool:
        return self.state not in ("draft", "scheduled")

    @property
    def sealed(self) -> bool:
        return self.state == "sealed"

    @property
    def verdict(self) -> str:
        if not self.appraised:
            return gettext("Unverified")
        if self.winnable is None:
            return gettext("Not proved winnable")
        if not self.winnable:
            return gettext("Cannot be won")
        return {
            "easy": gettext("Winnable, easy"),
            "medium": gettext("Winnable, medium"),
            "hard": gettext("Winnable, hard"),
        }.get(self.difficulty, gettext("Winnable"))

    @property
    def voided(self) -> bool:
        return self.voided_at is not None


@prepared
def _visible_with_id(challenge_id: UUID) -> models.QuerySet[Challenge]:
    return Challenge.objects.visible().filter(pk=challenge_id)


class FirstDay(models.Model):
    """The day of daily number 1. It is one row, so that dealers who start at once agree on it."""

    day = models.DateField()

    def __str__(self) -> str:
        return self.day.isoformat()


class Disclosure(models.Model):
    """A member of staff has seen secret cards, or others' attempts at them.

    It names the cards, since a draft can be given others, or deleted and pasted again.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    deck = models.CharField(max_length=155)
    at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "deck"], name="one_disclosure")]

    def __str__(self) -> str:
        return f"{self.user} saw a deal"
