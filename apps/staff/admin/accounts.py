from typing import Any

# These two register what is unregistered below.
import allauth.account.admin
import allauth.socialaccount.admin  # noqa: F401
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core.exceptions import ValidationError
from django.db.models import ManyToManyField, QuerySet
from django.forms import BaseInlineFormSet, CheckboxSelectMultiple
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from apps.accounts import tokens, ways_in
from apps.accounts.models import Invitation, User
from apps.accounts.moderation import note_new_name, set_suspended
from apps.core.web.links import public_url
from apps.personal_data.deletion import delete_account
from apps.staff.admin.base import GuardedAdmin, players_named
from apps.staff.organisers import ORGANISER

# Its bulk action is not logged. Addresses are edited with their account instead.
admin.site.unregister(EmailAddress)
# The provider comes from the settings, and only a player connects it to their account.
admin.site.unregister([SocialAccount, SocialApp, SocialToken])


class EmailAddressForms(BaseInlineFormSet[Any, Any, Any]):
    """Django checks neither of these constraints across the rows of one form."""

    def clean(self) -> None:
        super().clean()
        kept = [row.cleaned_data for row in self.forms if not row.cleaned_data.get("DELETE")]
        # The player may have added an address since this form was opened.
        shown = [row.instance.pk for row in self.initial_forms]
        unseen = EmailAddress.objects.filter(user=self.instance.pk).exclude(pk__in=shown)
        kept += unseen.values("email", "primary")
        if sum(bool(row.get("primary")) for row in kept) > 1:
            raise ValidationError(_("Only one address can be the primary one."))
        addresses = [row["email"].lower() for row in kept if row.get("email")]
        if len(set(addresses)) < len(addresses):
            raise ValidationError(_("An address is listed twice."))
        verified = [
            row["email"].lower() for row in kept if row.get("verified") and row.get("email")
        ]
        others = EmailAddress.objects.exclude(user=self.instance.pk)
        if others.filter(email__in=verified, verified=True).exists():
            raise ValidationError(_("Another account has already verified that address."))

    def save(self, commit: bool = True) -> Any:
        """The old primary address gives way first, since rows are saved one at a time."""
        for row in self.initial_forms:
            if row.cleaned_data.get("DELETE") or not row.cleaned_data.get("primary"):
                EmailAddress.objects.filter(pk=row.instance.pk).update(primary=False)
        return super().save(commit)


class EmailAddresses(admin.TabularInline[EmailAddress, User]):
    model = EmailAddress
    formset = EmailAddressForms
    extra = 0


class ResetPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> Any:
        tokens.revoke_after_reset(user=self.user)
        return super().save(commit)


@admin.register(User)
class UserAdmin(GuardedAdmin, auth_admin.UserAdmin[User]):
    list_display = ("username", "email", "is_active", "is_staff", "is_bot", "date_joined")
    list_filter = ("is_active", "is_staff", "groups")
    search_fields = ("username", "email")
    search_hint = _("The start of a name, or a whole email address.")
    sortable_by = ("username", "date_joined")
    actions = ("suspend", "reinstate", "issue_reset_link")
    inlines = (EmailAddresses,)
    change_password_form = ResetPasswordForm
    # There are few roles, and Django's two lists are not wholly translated.
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
    readonly_fields = ("is_active", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "is_active")}),
        (_("Roles"), {"fields": ("groups", "is_staff", "is_superuser")}),
        (_("Dates"), {"fields": ("last_login", "date_joined")}),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        queryset = queryset.filter(deleted_at=None)
        if not (term := search_term.strip()):
            return queryset, False
        by_email = EmailAddress.objects.filter(email=term.lower()).values_list("user", flat=True)
        return queryset.filter(pk__in=[*players_named(request, term), *by_email]), False

    @admin.action(description=_("Suspend the selected accounts"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if user == request.user:
                self.message_user(request, _("You cannot suspend yourself."), messages.ERROR)
            else:
                set_suspended(user, suspended=True)
                self._report(request, user, _("Suspended."))

    @admin.action(description=_("Lift the suspension"), permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            set_suspended(user, suspended=False)
            self._report(request, user, _("Lifted the suspension."))

    @admin.action(description=_("Issue a one-time password reset link"), permissions=["reset"])
    def issue_reset_link(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
            link = public_url(request, reverse("account_reset_password_from_key", args=key))
            self.log_change(request, user, str(_("Issued a reset link.")))
            self.message_user(
                request,
                _("For %(name)s, good once and for three days: %(link)s")
                % {"name": user, "link": link},
            )

    def has_reset_permission(self, request: Any) -> bool:
        return bool(request.user.is_superuser) and ways_in.allows_passwords()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return ways_in.allows_passwords() and super().has_add_permission(request)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        usual = super().get_fieldsets(request, obj)
        if ways_in.allows_passwords():
            return usual
        return [(None, {"fields": ("username", "is_active")}), *usual[1:]]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Access to the admin comes and goes with a user's roles, unless it was set by hand."""
        super().save_related(request, form, formsets, change)
        if "groups" in form.changed_data and "is_staff" not in form.changed_data:
            user = form.instance
            has_other_role = (
                user.is_superuser or user.groups.exists() or user.user_permissions.exists()
            )
            is_staff = user.groups.filter(name=ORGANISER).exists() or (
                user.is_staff and has_other_role
            )
            User.objects.filter(pk=user.pk).update(is_staff=is_staff)
        if change and "username" in form.changed_data:
            note_new_name(form.instance)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        also = _("All of their games and results, and their place in every league")
        return [item for user in objs for item in (str(user), [str(also)])], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def _report(self, request: HttpRequest, user: User, action: StrOrPromise) -> None:
        self.log_change(request, user, str(action))
        self.message_user(request, f"{user}: {action}")


@admin.register(Invitation)
class InvitationAdmin(GuardedAdmin):
    fields = ("note", "uses_left", "expires_at")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Django cannot show a time that came from the query string."""
        return {}

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description=_("Link"))
        def link(invitation: Invitation) -> str:
            return public_url(request, reverse("invitation", args=[invitation.token]))

        return ("__str__", link, "uses_left", "expires_at")
