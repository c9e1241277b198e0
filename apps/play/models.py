from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from uuid import UUID, uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.accounts.players import Player
from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.refusals import Finished
from apps.deal_pool.models import Choice
from apps.engine.decks import Deck
from apps.engine.errors import RuleError
from apps.engine.playthrough import Playthrough
from apps.engine.position import Move, Status
from apps.games.registry import game_choices
from apps.play import choices
from apps.play.deadlines import AtSealing
from apps.play.modes import Mode, ModeRules, Reveal, modes_where


class Unreplayable(Finished, RuleError):
    """A stored log that the rules refuse. Only damage to the database makes one."""

    def __init__(self) -> None:
        super().__init__(_("This game's stored moves are damaged, so it cannot be replayed."))


class Ending(models.TextChoices):
    WON = "won", _("Won")
    STUCK = "stuck", _("No moves left")
    RESIGNED = "resigned", _("Resigned")
    TOO_LONG = "too_long", _("Reached the move limit")
    EXPIRED = "expired", _("Ran out of time")
    VOIDED = "voided", _("Challenge voided")


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def of(self, player: Player) -> "AttemptQuerySet":
        if player.user_id:
            return self.filter(user_id=player.user_id)
        return self.filter(guest_id=player.guest_id) if player.guest_id else self.none()

    def running(self) -> "AttemptQuerySet":
        return self.filter(ended_at=None)

    def overdue(self) -> "AttemptQuerySet":
        """Still running, although the clock or a void has ended them."""
        passed = Q()
        for mode in Mode:
            if deadline := mode.rules.deadline:
                passed |= Q(deadline.where_passed(), mode=mode)
        return self.running().filter(passed)

    def left_at(self, challenges: Iterable[Challenge | UUID]) -> "AttemptQuerySet":
        """Those running there that end with it. For stopped challenges, a quick `overdue`."""
        modes = modes_where(lambda rules: rules.deadline == AtSealing())
        return self.running().filter(mode__in=modes, challenge__in=challenges)

    def played(self) -> "AttemptQuerySet":
        """A player's history: finished, with at least one move, in a mode that has results."""
        modes = modes_where(lambda rules: rules.has_result)
        return self.filter(ended_at__isnull=False, seq__gt=0, mode__in=modes)

    def valid(self) -> "AttemptQuerySet":
        """The played ones in a mode that has statistics, unless staff took the result away."""
        modes = modes_where(lambda rules: rules.in_statistics)
        played = self.filter(ended_at__isnull=False, seq__gt=0, mode__in=modes)
        return played.filter(unranked=False, removal_reason="", challenge__voided_at=None)

    def for_boards(self) -> "AttemptQuerySet":
        """Running or ended, in a mode that counts for a board."""
        return self.filter(mode__in=modes_where(lambda rules: rules.on_board))

    def on_boards(self) -> "AttemptQuerySet":
        return self.valid().for_boards().filter(user__deleted_at=None)

    def counted(self) -> "AttemptQuerySet":
        """The results that count beyond a challenge's own board."""
        return self.valid().filter(Q(challenge=None) | Q(challenge__known=False))


class Attempt(models.Model):
    """A deal and an append-only log. These, with the ending, are the truth; scores are derived."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, db_index=False, verbose_name=_("user")
    )
    guest_id = models.UUIDField(null=True)
    mode = models.CharField(_("mode"), max_length=8, choices=Mode)
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, db_index=False)
    seed = models.TextField(editable=False)
    deck = models.CharField(max_length=155, editable=False)
    # What a free deal was asked to be. Null lets SQLite add the column without copying the table.
    chosen_as = models.CharField(  # noqa: DJ001
        _("chosen as"), max_length=8, choices=Choice, null=True, editable=False
    )
    began_at = models.DateTimeField(_("began at"), default=clock.now)
    # In a race. It is brought forward if the round ends early.
    round_ends_at = models.DateTimeField(null=True, editable=False)

    # All that a move writes. None is indexed, which keeps that write cheap.
    log = models.TextField(blank=True, editable=False)
    seq = models.PositiveSmallIntegerField(default=0)
    moved_at = models.DateTimeField(default=clock.now)

    ending = models.CharField(_("ending"), max_length=8, choices=Ending, blank=True)
    ended_at = models.DateTimeField(null=True)
    score = models.PositiveSmallIntegerField(default=0)
    move_count = models.PositiveSmallIntegerField(default=0)

    # Played at least in part as a guest, so it counts for history and best score only.
    adopted = models.BooleanField(default=False)
    # Played by staff who had seen the cards.
    unranked = models.BooleanField(default=False)
    # Set while a moderator has removed the result.
    removal_reason = models.CharField(max_length=300, blank=True)

    objects = AttemptQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("attempt"), _("attempts")
        indexes = [
            models.Index(fields=["user", "began_at"], name="attempts_of_user"),
            models.Index(fields=["user", "mode", "began_at"], name="attempts_of_user_by_mode"),
            models.Index(
                fields=["guest_id"], condition=Q(guest_id__isnull=False), name="attempts_of_guest"
            ),
            # `ended_at` is always null here, but without it SQLite prefers attempts_of_user.
            models.Index(
                fields=["user", "ended_at", "challenge"],
                condition=Q(ended_at=None),
                name="running_attempts",
            ),
            models.Index(
                fields=["mode", "challenge", "ended_at"],
                condition=Q(ended_at=None),
                name="running_attempts_by_mode",
            ),
            # For the admin: its lists, and whether pasted cards have been played before.
            models.Index(fields=["began_at"], name="attempts_by_age"),
            models.Index(fields=["challenge", "began_at"], name="attempts_at_challenge_by_age"),
            models.Index(
                fields=["began_at"], condition=Q(removal_reason__gt=""), name="removed_attempts"
            ),
            models.Index(fields=["deck"], condition=Q(challenge=None), name="attempts_by_deck"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["challenge", "user"],
                condition=Q(mode=Mode.RANKED),
                name="one_ranked_attempt",
            ),
            *(
                models.UniqueConstraint(
                    fields=[owner, "game"],
                    condition=Q(mode=Mode.FREE, ended_at=None),
                    name=f"one_running_free_attempt_per_{owner}",
                )
                for owner in ("user", "guest_id")
            ),
            models.CheckConstraint(
                condition=Q(user=None, guest_id__isnull=False)
                | Q(user__isnull=False, guest_id=None),
                name="attempt_has_one_owner",
            ),
            models.CheckConstraint(
                condition=~Q(mode=Mode.RANKED) | Q(user__isnull=False, challenge__isnull=False),
                name="ranked_needs_user_and_challenge",
            ),
            models.CheckConstraint(
                condition=Q(ending="", ended_at=None) | ~Q(ending="") & Q(ended_at__isnull=False),
                name="ending_has_a_time",
            ),
        ]

    def __str__(self) -> str:
        text = (
            _("%(game)s, %(mode)s, by %(name)s")
            if self.user
            else _("%(game)s, %(mode)s, by a guest")
        )
        return text % {
            "game": self.get_game_display(),
            "mode": self.label,
            "name": self.user,
        }

    @property
    def mode_rules(self) -> ModeRules:
        return Mode(self.mode).rules

    @property
    def deal(self) -> str | None:
        """What was asked for, in a mode where one can ask."""
        return self.chosen_as or (choices.ANY if self.mode_rules.new_deal else None)

    # These three are its mode's, unless the deal was chosen.

    @property
    def label(self) -> StrOrPromise:
        return choices.HEADINGS.get(self.chosen_as) or self.get_mode_display()

    @property
    def heading(self) -> StrOrPromise:
        return choices.HEADINGS.get(self.chosen_as) or self.mode_rules.heading

    @property
    def share_label(self) -> StrOrPromise:
        return choices.SHARE_LABELS.get(self.chosen_as) or self.mode_rules.share_label

    @property
    def cards(self) -> Deck:
        return tuple(self.deck.split())

    @property
    def entries(self) -> list[Move]:
        return self.log.split()

    @cached_property
    def playthrough(self) -> Playthrough:
        return self.replay()

    def replay(self) -> Playthrough:
        """The whole log, played from the deck."""
        try:
            start = Playthrough.start(self.game, self.cards, practice=self.mode_rules.free_undo)
            return start.play_all(self.entries)
        except (ValueError, LookupError) as error:
            raise Unreplayable from error

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    @property
    def is_overdue(self) -> bool:
        return not self.over and self.deadline is not None and self.deadline <= clock.now()

    # These three say of one attempt what `played`, `valid` and `counted` select.

    @property
    def is_played(self) -> bool:
        return self.over and self.seq > 0 and self.mode_rules.has_result

    @property
    def is_valid(self) -> bool:
        is_voided = self.challenge and self.challenge.voided
        is_taken_away = self.unranked or self.removal_reason or is_voided
        return self.is_played and self.mode_rules.in_statistics and not is_taken_away

    @property
    def counts(self) -> bool:
        return self.is_valid and not (self.challenge and self.challenge.known)

    @property
    def won(self) -> bool:
        return self.ending == Ending.WON

    @property
    def status(self) -> Status:
        if self.over:
            return "won" if self.won else "lost"
        return self.playthrough.position.status

    @property
    def deadline(self) -> datetime | None:
        """When it ends, or ended, by itself."""
        return deadline.of(self) if (deadline := self.mode_rules.deadline) else None

    @property
    def cards_are_secret(self) -> bool:
        if self.challenge and not self.challenge.sealed:
            return True
        match self.mode_rules.reveal:
            case Reveal.AT_START:
                return False
            case Reveal.AT_END:
                return not self.over
            case Reveal.AT_DEADLINE:
                return self.deadline is None or clock.now() < self.deadline
            case Reveal.AT_SEALING:
                return self.challenge is None
        return True

    @property
    def hides_cards_from_owner(self) -> bool:
        """While it does, there is no hindsight, best line or practice, to help a friend with."""
        return self.cards_are_secret and self.mode_rules.reveal != Reveal.AT_START

    @property
    def waits_for_others(self) -> bool:
        """They are at the same cards at this moment, so not even the coach speaks yet."""
        return self.mode_rules.reveal == Reveal.AT_DEADLINE and self.cards_are_secret

    @property
    def is_public(self) -> bool:
        return self.mode_rules.public and not self.cards_are_secret

    def belongs_to(self, player: Player) -> bool:
        return (self.user_id, self.guest_id) == (player.user_id, player.guest_id)
