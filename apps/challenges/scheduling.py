"""How staff set up a deal: a draft, which the solver appraises, and then publication."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from apps.challenges import dailies, tasks
from apps.challenges.deals import deal_fields
from apps.challenges.models import Challenge, Difficulty, Kind, Source, where_sealed
from apps.challenges.numbers import number_of
from apps.core import clock
from apps.core.queueing import enqueue
from apps.core.refusals import Closed, Forbidden, Malformed, NotFound, Stale
from apps.engine.decks import Deck, fresh_seed, shuffled


@dataclass(frozen=True)
class ChosenDeck:
    source: Source
    seed: str
    deck: Deck

    @property
    def is_seen_by_its_author(self) -> bool:
        return self.source in (Source.EXACT, Source.PASTED)


def choose_deck(game: str, phrase: str = "", *, exact: bool = False, deck: Deck = ()) -> ChosenDeck:
    if deck:
        # The seed is only a salt: without it, the commitment would confirm a guessed deck.
        return ChosenDeck(Source.PASTED, fresh_seed(), deck)
    if exact:
        source, seed = Source.EXACT, phrase
    elif phrase.strip():
        source, seed = Source.PHRASE, f"{phrase.strip()}-{fresh_seed()}"
    else:
        source, seed = Source.SECRET, fresh_seed()
    return ChosenDeck(source, seed, shuffled(game, seed))


def unsealed_with(deck: Deck) -> Challenge | None:
    holders = Challenge.objects.filter(deck=" ".join(deck))
    return holders.exclude(where_sealed(), published=True).first()


def check_window(stored: Challenge | None, opens_at: datetime, closes_at: datetime) -> None:
    if stored and (opens_at, closes_at) == (stored.opens_at, stored.closes_at):
        return
    if stored and stored.has_opened:
        if opens_at != stored.opens_at:
            raise Closed(_("This challenge has opened, so its opening time is fixed."))
        if stored.state != "open" or stored.voided:
            raise Closed(_("A challenge can be extended only while it is open."))
        if closes_at < stored.closes_at:
            raise Closed(_("This challenge is open, so it can be extended but not cut short."))
    elif closes_at <= opens_at:
        raise Malformed(_("The closing time must be after the opening time."))
    elif closes_at <= clock.now():
        raise Malformed(_("The closing time has already passed."))


def check_extra_time(stored: Challenge | None, extra_time: timedelta) -> None:
    if stored and stored.has_opened and extra_time != stored.extra_time:
        raise Closed(_("This challenge has opened, so its extra time is fixed."))


def check_day_is_replaceable(daily: Challenge) -> None:
    assert daily.day
    if daily.day < clock.today():
        raise Closed(_("That day is over."))
    if Challenge.objects.visible().dailies(daily.game).filter(day=daily.day, voided_at=None):
        raise Closed(_("That day's deal has opened. It can be replaced only after it is voided."))


@transaction.atomic
def save(edited: Challenge, chosen: ChosenDeck | None, *, known: bool = False) -> Challenge:
    """Makes a draft, or changes what may still change: words always, times and cards in turn."""
    stored = Challenge.objects.select_for_update().filter(pk=edited.pk).first()
    check_window(stored, edited.opens_at, edited.closes_at)
    check_extra_time(stored, edited.extra_time)
    challenge = stored or edited
    challenge.extra_time, challenge.announced = edited.extra_time, edited.announced
    challenge.title, challenge.description = edited.title, edited.description
    challenge.closes_at, challenge.lasts_a_day = edited.closes_at, edited.lasts_a_day
    is_scheduled = challenge.state == "scheduled"
    challenge.opens_at = max(edited.opens_at, clock.now()) if is_scheduled else edited.opens_at
    if chosen:
        if challenge.published:
            raise Closed(_("Only a draft's cards can change."))
        for name, value in deal_fields(challenge.game, chosen.seed, chosen.deck).items():
            setattr(challenge, name, value)
        challenge.source, challenge.sought_difficulty = chosen.source, ""
        challenge.known = known or chosen.source == Source.EXACT or _was_published(challenge)
        enqueue(tasks.appraise_challenge, challenge.pk)
    challenge.save()
    return challenge


def find_me_a_deal(challenge_id: UUID, difficulty: str) -> None:
    if difficulty not in Difficulty.values:
        raise Malformed(_("Choose a difficulty: easy, medium or hard."))
    draft = Challenge.objects.filter(pk=challenge_id, published=False)
    if not draft.update(sought_difficulty=difficulty, deals_tried=0):
        raise Closed(_("Only a draft's cards can change."))
    enqueue(tasks.search_for_deal, challenge_id)


@transaction.atomic
def publish(challenge_id: UUID, *, even_if_unproved: bool = False) -> Challenge:
    draft = _locked(challenge_id)
    if draft.published:
        return draft
    if draft.sought_difficulty:
        raise Stale(_("The search for a deal is still running."))
    if not (draft.winnable or even_if_unproved):
        raise Forbidden(
            _("This deal is not proved winnable. Confirm that you want it all the same.")
        )
    if draft.kind == Kind.DAILY:
        _make_way_for(draft)
    draft.opens_at, draft.published = max(draft.opens_at, clock.now()), True
    if draft.lasts_a_day:
        draft.closes_at = draft.opens_at + dailies.DAY
    if draft.closes_at <= draft.opens_at:
        raise Closed(_("The closing time has already passed. Change it first."))
    try:
        draft.save()
    except IntegrityError:
        raise Stale(
            _("That day has just been given a deal. Publish again to replace it.")
        ) from None
    return draft


@transaction.atomic
def return_to_draft(challenge_id: UUID) -> None:
    challenge = _locked(challenge_id)
    if challenge.has_opened or challenge.kind == Kind.DAILY:
        raise Closed(_("Only a special that has not opened can go back to being a draft."))
    challenge.published = False
    challenge.save(update_fields=["published"])


@transaction.atomic
def discard(challenge_id: UUID) -> None:
    challenge = _locked(challenge_id)
    if challenge.has_opened:
        raise Closed(_("A challenge that has opened can be voided, but not deleted."))
    challenge.delete()


def _make_way_for(draft: Challenge) -> None:
    assert draft.day
    check_day_is_replaceable(draft)
    for replaced in Challenge.objects.dailies(draft.game).filter(day=draft.day, voided_at=None):
        discard(replaced.pk)
    draft.opens_at, draft.closes_at = dailies.window(draft.game, draft.day)
    draft.number = number_of(draft.day)


def _was_published(challenge: Challenge) -> bool:
    return Challenge.objects.exclude(pk=challenge.pk).filter(deck=challenge.deck).exists()


def _locked(challenge_id: UUID) -> Challenge:
    try:
        return Challenge.objects.select_for_update().get(pk=challenge_id)
    except Challenge.DoesNotExist:
        raise NotFound(_("That challenge has been deleted or replaced.")) from None
