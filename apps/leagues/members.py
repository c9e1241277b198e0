"""Creating, joining and leaving leagues."""

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import User, new_token
from apps.core import clock
from apps.core.refusals import Forbidden, Malformed
from apps.core.typed_text import has_control_characters, is_visible, tidied
from apps.leagues.boards import mark_changed, mark_leagues_changed
from apps.leagues.models import MAX_LEAGUE_NAME, League, PastMembership

MAX_MEMBERS = 200
MAX_LEAGUES = 20


@transaction.atomic
def create_league(user: User, name: str) -> League:
    name = tidied(name)
    if not 0 < len(name) <= MAX_LEAGUE_NAME:
        raise Malformed(
            _("A league's name is 1 to %(most)d characters.") % {"most": MAX_LEAGUE_NAME}
        )
    if has_control_characters(name):
        raise Malformed(_("A league's name cannot hold control characters."))
    if not is_visible(name):
        raise Malformed(_("A league's name needs at least one character that can be seen."))
    league = League.objects.create(name=name, owner=user)
    return join(user, league.invite_token)


@transaction.atomic
def join(user: User, token: str) -> League:
    league = League.objects.select_for_update().inviting(token)
    if league.memberships.filter(user=user).exists():
        return league
    if league.memberships.count() >= MAX_MEMBERS:
        raise Forbidden(_("This league is full: it has %(most)d members.") % {"most": MAX_MEMBERS})
    if League.objects.of(user.pk).count() >= MAX_LEAGUES:
        raise Forbidden(
            _("You can be in %(most)d leagues at most. Leave one first.") % {"most": MAX_LEAGUES}
        )
    league.memberships.create(user=user)
    mark_changed(league.pk)
    return league


@transaction.atomic
def leave(user: User, league: League) -> None:
    """The longest-standing member takes over from an owner who goes. An empty league is deleted."""
    mark_changed(league.pk)
    stored = League.objects.filter(pk=league.pk)
    for ended in league.memberships.filter(user=user):
        league.past_memberships.create(user=user, joined_at=ended.joined_at, left_at=clock.now())
        ended.delete()
    if next_owner := league.memberships.first():
        stored.filter(owner=user).update(owner=next_owner.user_id)
    else:
        stored.delete()


@transaction.atomic
def leave_no_trace(user: User) -> None:
    """For an account that is being deleted."""
    mark_leagues_changed(user.pk)
    for league in League.objects.of(user.pk).order_by("pk"):
        leave(user, league)
    PastMembership.objects.filter(user=user).delete()


def remove_member(owner: User, league: League, member: User) -> None:
    """Also replaces the link, with which the member could walk straight back in."""
    check_owner(owner, league)
    with transaction.atomic():
        leave(member, league)
        League.objects.filter(pk=league.pk).exclude(invite_token="").update(
            invite_token=new_token()
        )


def renew_invitation(owner: User, league: League) -> None:
    _set_token(owner, league, new_token())


def revoke_invitation(owner: User, league: League) -> None:
    _set_token(owner, league, "")


def _set_token(owner: User, league: League, token: str) -> None:
    check_owner(owner, league)
    league.invite_token = token
    league.save(update_fields=["invite_token"])


def check_owner(user: User, league: League) -> None:
    if league.owner_id != user.pk:
        raise Forbidden(_("Only the league's owner can do that."))
