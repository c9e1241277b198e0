"""The rules for what staff may ask of a challenge: its window, and its cards."""

from copy import copy
from dataclasses import dataclass
from datetime import date, datetime

from django.utils.translation import gettext as _

from apps.challenges import dailies, scheduling
from apps.challenges.models import Challenge, Kind
from apps.challenges.scheduling import ChosenDeck
from apps.core import clock
from apps.core.refusals import Closed, Malformed
from apps.engine.decks import Deck


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A new challenge, or a change to a stored one, whose times and cards stay unless given."""

    game: str
    title: str = ""
    description: str = ""
    # To replace that day's daily. Without it, a new challenge is a special.
    day: date | None = None
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    phrase: str = ""
    exact: bool = False
    deck: Deck = ()


def challenge_from(proposal: Proposal, stored: Challenge | None) -> Challenge:
    """The challenge as it would be, apart from its cards. Nothing is saved."""
    dates = filter(None, (proposal.day, proposal.opens_at, proposal.closes_at))
    if any(map(clock.is_far_off, dates)):
        raise Malformed(_("A date is more than ten years away. Check the year."))
    if stored:
        challenge = _with_new_times(stored, proposal)
    else:
        challenge = _new_daily(proposal) if proposal.day else _new_special(proposal)
    if not (proposal.title or challenge.day):
        raise Malformed(_("Give the special a title."))
    challenge.title, challenge.description = proposal.title, proposal.description
    scheduling.check_window(stored, challenge.opens_at, challenge.closes_at)
    return challenge


def deck_from(proposal: Proposal, stored: Challenge | None) -> ChosenDeck | None:
    """None if the stored challenge keeps its cards."""
    has_phrase = bool(proposal.phrase.strip())
    if proposal.deck and (has_phrase or proposal.exact):
        raise Malformed(_("Give either a phrase or 52 cards, not both."))
    if proposal.exact and not has_phrase:
        raise Malformed(_("Type the exact seed in the phrase field."))
    if stored and not (proposal.deck or has_phrase):
        return None
    if stored and stored.published:
        raise Closed(_("Only a draft's cards can change."))
    return scheduling.choose_deck(
        proposal.game, proposal.phrase, exact=proposal.exact, deck=proposal.deck
    )


def _new_daily(proposal: Proposal) -> Challenge:
    assert proposal.day
    if proposal.opens_at or proposal.closes_at:
        raise Malformed(_("A daily has its day's window. Leave both times empty."))
    daily = Challenge(game=proposal.game, kind=Kind.DAILY, day=proposal.day)
    scheduling.check_day_is_replaceable(daily)
    daily.opens_at, daily.closes_at = dailies.window(proposal.game, proposal.day)
    return daily


def _new_special(proposal: Proposal) -> Challenge:
    opens_at = proposal.opens_at or clock.now().replace(second=0, microsecond=0)
    return Challenge(
        game=proposal.game,
        opens_at=opens_at,
        closes_at=proposal.closes_at or opens_at + dailies.DAY,
        lasts_a_day=not proposal.closes_at,
    )


def _with_new_times(stored: Challenge, proposal: Proposal) -> Challenge:
    challenge = copy(stored)
    if proposal.opens_at or proposal.closes_at:
        challenge.opens_at = proposal.opens_at or stored.opens_at
        challenge.closes_at = proposal.closes_at or stored.closes_at
        challenge.lasts_a_day = False
    return challenge
