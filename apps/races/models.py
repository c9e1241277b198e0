from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from apps.core import clock
from apps.core.refusals import NotFound
from apps.core.storage.prepared import prepared
from apps.deal_pool.models import Strength
from apps.engine.decks import commitment
from apps.games.registry import game_choices
from apps.leagues.models import League
from apps.play.models import Attempt
from apps.races import bots

MAX_RACERS = 200
MAX_ROUNDS = 10
MAX_MINUTES = 30
MAX_TITLE = 60
DEFAULT_ROUNDS = 1
DEFAULT_MINUTES = 5
# A host who has had no page of the race open for this long is away.
HOST_AWAY_AFTER = timedelta(minutes=5)


class State(models.TextChoices):
    LOBBY = "lobby", _("In the lobby")
    COUNTDOWN = "countdown", _("Counting down")
    RUNNING = "running", _("Under way")
    BETWEEN = "between", _("Between rounds")
    FINISHED = "finished", _("Finished")


class RaceQuerySet(models.QuerySet["Race"]):
    def offered(self) -> "RaceQuerySet":
        return self.filter(game__in=settings.GAMES)

    def open(self) -> "RaceQuerySet":
        return self.exclude(state=State.FINISHED)

    def open_by_state(self) -> "RaceQuerySet":
        """The same as `open`, put so that a query uses the index of listed or leagues' races."""
        return self.filter(state__in=[state.value for state in State if state != State.FINISHED])

    def hosted(self) -> "RaceQuerySet":
        """Those that someone is in. Put the other way, SQLite would read every host's races."""
        return self.exclude(host=None)

    def find(self, race_id: UUID, user_id: int | None) -> "Race":
        """As stored. To anyone outside its audience, a race does not exist."""
        race = stored_race(race_id)
        race.check_audience(user_id)
        return race


class Race(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    title = models.CharField(_("title"), max_length=MAX_TITLE, blank=True)
    rounds = models.PositiveSmallIntegerField(_("rounds"), default=DEFAULT_ROUNDS)
    minutes = models.PositiveSmallIntegerField(_("minutes"), default=DEFAULT_MINUTES)
    # The time that the host has set, if any.
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    listed = models.BooleanField(_("listed"), default=False)
    # It still names a league that has been deleted, and so admits nobody, until it is purged.
    league = models.ForeignKey(
        League,
        models.DO_NOTHING,
        null=True,
        blank=True,
        db_constraint=False,
        db_index=False,
        related_name="+",
        verbose_name=_("league"),
    )
    allows_watching = models.BooleanField(_("allows watching"), default=False)
    # Staff have changed its title or listing, so its host no longer can.
    moderated = models.BooleanField(default=False)

    # Null while everyone has left.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("host"),
    )
    host_seen_at = models.DateTimeField(default=clock.now)
    host_away = models.BooleanField(default=False)
    # These two follow from its racers. The count is of those present, bots included.
    host_plays = models.BooleanField(default=True, db_default=True)
    player_count = models.PositiveSmallIntegerField(_("players"), default=0)

    state = models.CharField(_("state"), max_length=9, choices=State, default=State.LOBBY)
    # The number of the current or last round; 0 in the lobby.
    round = models.PositiveSmallIntegerField(default=0)
    # When the present state ends. In a lobby that is `starts_at`.
    ends_at = models.DateTimeField(null=True)
    # Its set time has come, but the pool had too few deals.
    waiting_for_deals = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    # Rises with every change but a move.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(_("created at"), default=clock.now, db_index=True)
    # The last time that a person changed it, as against the clock.
    changed_at = models.DateTimeField(default=clock.now)

    objects = RaceQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("race"), _("races")
        indexes = [
            models.Index(fields=["ends_at"], condition=~Q(state="finished"), name="open_races"),
            models.Index(fields=["state"], condition=Q(listed=True), name="listed_races"),
            models.Index(fields=["league", "state"], name="races_of_league"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(rounds__range=(1, MAX_ROUNDS), minutes__range=(1, MAX_MINUTES)),
                name="race_within_limits",
            ),
            models.CheckConstraint(
                condition=Q(listed=False) | Q(league=None), name="league_race_is_not_listed"
            ),
            models.CheckConstraint(
                condition=Q(state="lobby", round=0)
                | ~Q(state="lobby") & Q(round__gte=1, round__lte=F("rounds")),
                name="race_is_at_one_of_its_rounds",
            ),
        ]

    def __str__(self) -> str:
        return self.display_title

    @property
    def display_title(self) -> str:
        return self.title or _("%(game)s race") % {"game": self.get_game_display()}

    @property
    def round_length(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @property
    def finished(self) -> bool:
        return self.state == State.FINISHED

    @property
    def is_due(self) -> bool:
        """The time of its present state is up."""
        return self.ends_at is not None and self.ends_at <= clock.now()

    @property
    def misses_host(self) -> bool:
        """What `host_away` should be. A set start needs no host, nor a race with a rematch."""
        is_waiting = self.state == State.LOBBY and self.starts_at
        if is_waiting or self.rematch_id or not self.host_id:
            return False
        return self.host_seen_at + HOST_AWAY_AFTER <= clock.now()

    def has_someone_to_play(self) -> bool:
        """Bots alone make no race."""
        return bool(self.host_id) and (self.host_plays or self.racers.present().people().exists())

    def admits(self, user_id: int | None) -> bool:
        return not self.league_id or League.objects.of(user_id).filter(pk=self.league_id).exists()

    def check_audience(self, user_id: int | None) -> None:
        if not self.admits(user_id):
            raise no_such_race()


class RacerQuerySet(models.QuerySet["Racer"]):
    def standing(self) -> "RacerQuerySet":
        """Those in the standings, which includes anyone who left after playing."""
        return self.filter(removed=False, user__deleted_at=None, plays=True)

    def present(self) -> "RacerQuerySet":
        return self.standing().filter(left=False)

    def attending(self) -> "RacerQuerySet":
        """Those who are present, and a host who does not play."""
        return self.filter(removed=False, user__deleted_at=None, left=False)

    def people(self) -> "RacerQuerySet":
        return self.filter(user__isnull=False)


class Racer(models.Model):
    """A person in a race, or a bot. Their ids are in the order in which they joined."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    bot = models.CharField(max_length=6, choices=Strength, blank=True)
    joined_at = models.DateTimeField(default=clock.now)
    left = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    # False only for a host who runs the race without playing.
    plays = models.BooleanField(default=True, db_default=True)

    objects = RacerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "user"], name="one_place_in_a_race"),
            # Two of one strength would make the same moves.
            models.UniqueConstraint(
                fields=["race", "bot"], condition=Q(user=None), name="one_bot_of_a_strength"
            ),
            models.CheckConstraint(
                condition=Q(user__isnull=False, bot="") | Q(user=None) & ~Q(bot=""),
                name="racer_is_a_person_or_a_bot",
            ),
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else bots.NAMES[self.bot]


class Round(models.Model):
    """A race reserves all of its rounds as it starts. Each gets its times with its countdown."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    seed = models.TextField(editable=False, unique=True)
    deck = models.CharField(max_length=155, editable=False)
    # As the pool made them, by strength.
    bot_lines = models.JSONField(editable=False)
    starts_at = models.DateTimeField(null=True)
    # Brought forward if everyone finishes early.
    ends_at = models.DateTimeField(null=True)
    # Set once all of its attempts have ended. Only then does it give points, or show its cards.
    over = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["race", "number"], name="one_round_of_a_number"),
            models.CheckConstraint(
                condition=Q(over=False) | Q(starts_at__isnull=False, ends_at__isnull=False),
                name="ended_round_has_times",
            ),
        ]

    def __str__(self) -> str:
        return _("Round %(number)d") % {"number": self.number}

    @property
    def commitment(self) -> str:
        return commitment(self.seed, tuple(self.deck.split()))


class EntryQuerySet(models.QuerySet["Entry"]):
    def at(self, race_id: UUID | F, number: int | F) -> "EntryQuerySet":
        return self.filter(Q(round__race=race_id, round__number=number))

    def standing(self) -> "EntryQuerySet":
        return self.filter(racer__removed=False, racer__user__deleted_at=None)

    def awaited(self) -> "EntryQuerySet":
        """Those for which a round waits: the unfinished games of people who are present."""
        return self.standing().filter(racer__bot="", racer__left=False, attempt__ended_at=None)

    def placed(self) -> "EntryQuerySet":
        """The results that give placing points."""
        return self.standing().filter(
            round__over=True, attempt__seq__gt=0, attempt__removal_reason=""
        )


class Entry(models.Model):
    """A racer's attempt at a round."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="entry")
    round = models.ForeignKey(Round, models.CASCADE, related_name="entries", db_index=False)
    racer = models.ForeignKey(Racer, models.CASCADE, related_name="entries")

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "racer"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.racer}, {self.round}"


def no_such_race() -> NotFound:
    return NotFound(_("There is no such race, or it is kept to a league that you are not in."))


def stored_race(race_id: UUID) -> Race:
    for race in _with_id(race_id):
        return race
    raise no_such_race()


@prepared
def _with_id(race_id: UUID) -> RaceQuerySet:
    return Race.objects.offered().filter(pk=race_id)


def current_round(race: Race) -> Round:
    """Or the last. A lobby has none."""
    for round in _round(race.pk, race.round):
        return round
    raise no_such_race()


@prepared
def _round(race_id: UUID, number: int) -> models.QuerySet[Round]:
    return Round.objects.filter(race=race_id, number=number)
