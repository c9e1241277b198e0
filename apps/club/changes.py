"""What an admin can do on the first-run page."""

from django.db import transaction
from django.utils.translation import gettext as _

from apps.accounts.models import Invitation
from apps.club import watch
from apps.club.logos import NO_LOGO, Logo
from apps.club.models import ONLY, Club, LogoPicture

INVITED_PEOPLE = 100


def stored() -> Club:
    return Club.objects.first() or Club()


def change(
    *, name: str | None = None, notice: str | None = None, logo: Logo | None = None
) -> list[str]:
    """Leaves alone what is None. Returns a sentence for each thing that is now different."""
    done = []
    with transaction.atomic():
        club = _locked()
        if name is not None and name != club.name:
            club.name = name
            done.append(_("Named the site “%(name)s”.") % {"name": name})
        if logo is not None and logo.digest != club.logo:
            club.logo, club.logo_width = logo.digest, logo.width
            LogoPicture.objects.all().delete()
            LogoPicture.objects.bulk_create(
                LogoPicture(kind, logo.digest, png) for kind, png in logo.pictures.items()
            )
            done.append(_("Removed the logo.") if logo is NO_LOGO else _("Changed the logo."))
        if notice is not None and notice != club.notice:
            club.notice = notice
            posted = _("Posted the notice “%(notice)s”.") % {"notice": notice}
            done.append(posted if notice else _("Removed the notice."))
        club.is_set_up = True
        club.save()
    watch.refresh()
    return done


def open_invitation(club: Club) -> Invitation | None:
    return Invitation.objects.usable().filter(pk__in=[club.invitation_id]).first()


@transaction.atomic
def invite() -> Invitation | None:
    """Makes the club's invitation, unless it has one that still works."""
    club = _locked()
    if open_invitation(club):
        return None
    club.invitation = Invitation.objects.create(note=club.name, uses_left=INVITED_PEOPLE)
    club.save()
    return club.invitation


def _locked() -> Club:
    return Club.objects.select_for_update().get_or_create(pk=ONLY)[0]
