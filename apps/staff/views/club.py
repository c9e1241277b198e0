from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.club import changes, watch
from apps.club.forms import ClubForm
from apps.core import brand
from apps.core.web.links import public_url
from apps.staff import first_run
from apps.staff.views.base import StaffPage


class SetUpPage(StaffPage):
    """The first-run page. It is one form, so no button but "Skip" loses what was typed."""

    template = "staff/club.html"
    buttons = ("save", "invite", "add_chat", "finish", "skip")

    def context(self) -> dict[str, Any]:
        self.request.session[first_run.SEEN] = True
        # Another process may have taken the form a moment ago.
        watch.refresh()
        club = changes.stored()
        invitation = changes.open_invitation(club) if self.may_invite else None
        provider = settings.OIDC
        admits_office = bool(provider and provider.admits_all and settings.INVITATION_ONLY)
        if invitation:
            link = public_url(self.request, reverse("invitation", args=[invitation.token]))
        elif admits_office or not settings.INVITATION_ONLY:
            link = public_url(self.request, reverse("pages:home"))
        else:
            link = ""
        name = "" if club.name == brand.SOFTWARE else club.name
        return {
            "title": _("Set up your site"),
            "club": club,
            "form": ClubForm(initial={"name": name, "notice": club.notice}),
            "usual_logo": brand.Brand().picture("header"),
            "link": link,
            "invitation": invitation,
            "is_for_provider": admits_office or bool(provider and provider.is_only_way),
            "may_invite": self.may_invite,
            "invited_people": changes.INVITED_PEOPLE,
        }

    @property
    def may_invite(self) -> bool:
        return settings.INVITATION_ONLY and self.staff.has_perm("accounts.add_invitation")

    def save(self) -> HttpResponse | None:
        form = ClubForm(self.request.POST, self.request.FILES)
        if not form.is_valid():
            messages.error(self.request, _("Nothing was saved. Mend what is marked below."))
            return self.show(form=form)
        if done := changes.change(**form.changes()):
            self.log(changes.stored(), " ".join(done))
        return None

    def invite(self) -> HttpResponse:
        if not self.may_invite:
            raise PermissionDenied
        if refused := self.save():
            return refused
        if invitation := changes.invite():
            self.admin.log_addition(self.request, invitation, [{"added": {}}])
        return redirect(f"{self.request.path}#invite")

    def add_chat(self) -> HttpResponse:
        return self.save() or redirect("admin:chats_chat_add")

    def finish(self) -> HttpResponse:
        return self.save() or redirect("pages:home")

    def skip(self) -> HttpResponse:
        changes.change()
        return redirect("admin:index")
