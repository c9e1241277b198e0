"""The rules for what staff may ask of a challenge: its window, and its cards."""

from copy import copy
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils.translation import gettext as _

from apps.challenges import dailies, scheduling
from apps.challenges.models import EXTRA_TIME, Challenge, Kind
from apps.challenges.scheduling import ChosenDeck
from apps.core import clock
from apps.core.refusals import Closed, Malformed
from apps.engine.decks import Deck


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A new challenge, or a change to a stored one, whose cards stay unless others are given."""

    game: str
    title: str = ""
    description: str = ""
    # To replace that day's daily. Without it, a new challenge is a special.
    day: date | None = None
    # Without times, it opens when it is published and lasts a day.
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    # Only a special has a choice of these.
    extra_time: timedelta = EXTRA_TIME
    announced: bool = False
    phrase: str = ""
    exact: bool = False
    deck: Deck = ()


def challenge_from(proposal: Proposal, stored: Challenge | None) -> Challenge:
    """The challenge as it would be, apart from its cards. Nothing is saved."""
    dates = filter(None, (proposal.day, proposal.opens_at, proposal.closes_at))
    if any(map(clock.is_far_off, dates)):
        raise Malformed(_("A date is more than ten years away. Check the year."))
    if stored:
        challenge = _edited(stored, proposal)
    else:
        challenge = (
            _new_daily(proposal)
            if proposal.day
            else _with_times(Challenge(game=proposal.game), proposal)
        )
    if not (proposal.title or challenge.day):
        raise Malformed(_("Give the special a title."))
    if challenge.day and (proposal.announced or proposal.extra_time != EXTRA_TIME):
        raise Malformed(_("Only a special can be announced, or have another extra time."))
    challenge.title, challenge.description = proposal.title, proposal.description
    challenge.extra_time, challenge.announced = proposal.extra_time, proposal.announced
    scheduling.check_window(stored, challenge.opens_at, challenge.closes_at)
    scheduling.check_extra_time(stored, challenge.extra_time)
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


def warning(changed: Challenge, stored: Challenge | None) -> str | None:
    """What saving these times would do that cannot be undone."""
    if stored and stored.state == "scheduled" and changed.opens_at <= clock.now():
        return _(
            "That opening time is not in the future, so saving would open the challenge at once, "
            "for good. Correct the time, or confirm it below."
        )
    if stored and stored.has_opened and changed.closes_at != stored.closes_at:
        return _(
            "Once extended, an open challenge cannot be cut short again. Check the closing time, "
            "and confirm it below."
        )
    return None


def _new_daily(proposal: Proposal) -> Challenge:
    assert proposal.day
    if proposal.opens_at or proposal.closes_at:
        raise Malformed(_("A daily has its day's window. Leave both times empty."))
    daily = Challenge(game=proposal.game, kind=Kind.DAILY, day=proposal.day)
    scheduling.check_day_is_replaceable(daily)
    daily.opens_at, daily.closes_at = dailies.window(proposal.game, proposal.day)
    return daily


def _with_times(challenge: Challenge, proposal: Proposal) -> Challenge:
    challenge.opens_at = proposal.opens_at or clock.now().replace(second=0, microsecond=0)
    challenge.closes_at = proposal.closes_at or challenge.opens_at + dailies.DAY
    challenge.lasts_a_day = not proposal.closes_at
    return challenge


def _edited(stored: Challenge, proposal: Proposal) -> Challenge:
    if (proposal.opens_at, proposal.closes_at) == (stored.opens_at, stored.closes_at):
        return copy(stored)
    if stored.has_opened and not proposal.closes_at:
        raise Malformed(_("This challenge has opened, so it needs a closing time."))
    return _with_times(copy(stored), proposal)
