"""How an attempt begins, in each mode."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.accounts.players import Player
from apps.challenges.models import Challenge, Disclosure
from apps.core.monitoring.outages import busy_refusal
from apps.core.refusals import Closed, Forbidden, NotFound
from apps.core.storage import saving
from apps.core.storage.database import write_transaction
from apps.core.storage.prepared import prepared
from apps.engine.decks import fresh_seed, shuffled
from apps.engine.position import Move
from apps.play import choices, endings, lookup
from apps.play.batches import play_or_refuse
from apps.play.models import Attempt
from apps.play.modes import Mode


def start_ranked(player: Player, challenge_id: UUID) -> tuple[Attempt, bool]:
    """The player's one attempt at a challenge, and whether it is new."""
    challenge = Challenge.objects.find(challenge_id)
    if not player.user_id:
        raise Forbidden(_("Sign in to play a ranked deal."))
    if attempt := lookup.ranked(player, challenge_id):
        return attempt, False
    if challenge.voided:
        raise Closed(_("This deal was cancelled: %(reason)s") % {"reason": challenge.void_reason})
    if challenge.state != "open":
        raise Closed(_("This challenge has closed."))
    if needs_verified_email(player):
        raise Forbidden(_("Verify an email address in your account to play ranked deals."))
    attempt = _new(player, Mode.RANKED, challenge.game, challenge.seed, challenge.deck)
    attempt.challenge = challenge
    try:
        _save(attempt)
    except IntegrityError:
        # Two starts at once: both callers get the one that won.
        if winner := lookup.ranked(player, challenge_id):
            return winner, False
        raise Forbidden(_("This account has been deleted.")) from None
    return attempt, True


def _save(attempt: Attempt) -> None:
    """Staff who have seen the cards are unranked. For a board, call this outside a transaction."""
    with write_transaction():
        saving.insert([attempt])
    # After the commit: see `moderation.disclose`.
    if (
        attempt.mode_rules.on_board
        and attempt.user_id
        and _disclosures(attempt.user_id, attempt.deck)
    ):
        attempt.unranked = True
        attempt.save(update_fields=["unranked"])


@prepared
def _disclosures(user_id: int, deck: str) -> QuerySet[Disclosure]:
    return Disclosure.objects.filter(user=user_id, deck=deck)


def needs_verified_email(player: Player) -> bool:
    if not (settings.RANKED_NEEDS_EMAIL and player.user_id):
        return False
    vouched_for = User.objects.filter(Q(emailaddress__verified=True) | Q(is_demo=True))
    return not vouched_for.filter(pk=player.user_id).exists()


def start_free(player: Player, game: str) -> Attempt:
    """A fresh secret deal. It resigns the player's unfinished one at that game."""
    return _deal_free(player, game, may_resign=lambda unfinished: True)[0]


def start_chosen(player: Player, game: str, choice: str) -> tuple[Attempt, bool]:
    """The same from a shelf; and whether it is new, since an untouched one is handed back."""

    def is_used(unfinished: Attempt) -> bool:
        return unfinished.seq > 0 or unfinished.chosen_as != choice

    return _deal_free(player, game, may_resign=is_used, choice=choice)


def replace_free(
    player: Player,
    game: str,
    replaces: UUID | None,
    replaces_seq: int | None = None,
    choice: str | None = None,
) -> tuple[Attempt, bool]:
    """A fresh deal, or a game under way that the caller has not seen; and whether it is new."""

    def was_seen(unfinished: Attempt) -> bool:
        return unfinished.pk == replaces and replaces_seq in (None, unfinished.seq)

    return _deal_free(player, game, may_resign=was_seen, choice=choice)


def _deal_free(
    player: Player, game: str, may_resign: Callable[[Attempt], bool], choice: str | None = None
) -> tuple[Attempt, bool]:
    attempt = _seeded(player, Mode.FREE, game, fresh_seed())
    try:
        with write_transaction():
            unfinished = lookup.running_free(player, game)
            if unfinished and not may_resign(unfinished):
                return unfinished, False
            if choice:
                deal = choices.take(player, game, choice)
                attempt.seed, attempt.deck, attempt.chosen_as = deal.seed, deal.deck, choice
            if unfinished:
                endings.resign(unfinished.pk)
            saving.insert([attempt])
    except IntegrityError:
        # Two new deals at once: both callers get the one that won.
        if winner := lookup.running_free(player, game):
            return winner, False
        raise busy_refusal("a new deal met a change to its player's games") from None
    return attempt, True


def practise_seed(player: Player, game: str, seed: str, moves: Sequence[Move] = ()) -> Attempt:
    return _begin_from(_seeded(player, Mode.PRACTICE, game, seed), moves)


def practise_challenge(player: Player, challenge_id: UUID, moves: Sequence[Move] = ()) -> Attempt:
    challenge = Challenge.objects.find(challenge_id)
    if not challenge.sealed:
        raise Forbidden(_("Practice opens when nobody can play this deal for a rank any more."))
    return practise_deal(player, challenge, moves)


def practise_attempt(player: Player, attempt_id: UUID, moves: Sequence[Move] = ()) -> Attempt:
    past = lookup.readable(player, attempt_id)
    if past.hides_cards_from_owner:
        raise Forbidden(_("Practice on these cards opens when they are no longer secret."))
    return practise_deal(player, past, moves)


def practise_deal(player: Player, deal: Challenge | Attempt, moves: Sequence[Move] = ()) -> Attempt:
    """The caller has checked that this player may know the cards."""
    attempt = _new(player, Mode.PRACTICE, deal.game, deal.seed, deal.deck)
    attempt.challenge = deal if isinstance(deal, Challenge) else deal.challenge
    return _begin_from(attempt, moves)


def _begin_from(attempt: Attempt, moves: Sequence[Move]) -> Attempt:
    for move in moves:
        attempt.playthrough = play_or_refuse(attempt.playthrough, move)
    attempt.log, attempt.seq = " ".join(moves), len(moves)
    with write_transaction():
        saving.insert([attempt])
        return endings.finish(attempt.pk) if attempt.playthrough.over else attempt


def _seeded(player: Player, mode: Mode, game: str, seed: str) -> Attempt:
    return _new(player, mode, game, seed, " ".join(shuffled(game, seed)))


def _new(player: Player, mode: Mode, game: str, seed: str, deck: str) -> Attempt:
    if game not in settings.GAMES:
        raise NotFound(_("That game is switched off on this site."))
    return Attempt(
        user_id=player.user_id, guest_id=player.guest_id, mode=mode, game=game, seed=seed, deck=deck
    )
