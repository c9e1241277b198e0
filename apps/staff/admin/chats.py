from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from apps.chats import configured, news
from apps.chats.models import Chat, State, configured_addresses, digest_of
from apps.core import clock
from apps.core.refusals import Malformed
from apps.staff.admin.base import GuardedAdmin
from apps.staff.views.posts import PostsPage

NEWS = ("results", "special", "podium", "unlisted_races", "champion")
APPRISE_SERVICES = "https://appriseit.com/services/"


class UnechoedInput(forms.TextInput):
    """Not a password's box, which browsers would fill with the admin's own."""

    def format_value(self, value: Any) -> None:
        return None


class ChatForm(forms.ModelForm[Chat]):
    new_address = forms.CharField(
        label=_("Address"),
        max_length=2000,
        widget=UnechoedInput(
            {"class": "vLargeTextField", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
    language = forms.ChoiceField(label=_("Language"), choices=lambda: settings.LANGUAGES)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(league := self.fields.get("league"), forms.ModelChoiceField):
            league.empty_label = _("The whole site")
            # Two leagues can have one name, and the wrong one's chat would hear private news.
            league.queryset = league.queryset.select_related("owner")  # type: ignore[union-attr]
            league.label_from_instance = lambda obj: f"{obj} ({obj.owner})"  # type: ignore[method-assign]
        address = self.fields["new_address"]
        address.required = not self.instance.pk
        address.disabled = self.instance.is_configured
        if self.instance.pk:
            address.help_text = _("Leave this empty to keep the saved address.")
        else:
            address.help_text = format_html(
                gettext(
                    "Paste a webhook’s address from Slack, Discord or Teams, or any "
                    '<a href="{link}">Apprise address</a>. It is never shown again.'
                ),
                link=APPRISE_SERVICES,
            )

    def clean_new_address(self) -> str:
        from apps.chats import services

        # People copy it with the quotes or brackets that were around it.
        if address := self.cleaned_data["new_address"].strip("\"'“”‘’`<> \u200b\ufeff"):
            try:
                self.instance.service = services.name_of(address)
            except Malformed as refusal:
                raise forms.ValidationError(str(refusal)) from None
        elif not self.instance.pk:
            raise forms.ValidationError(forms.Field.default_error_messages["required"])
        return str(address)

    def clean(self) -> None:
        super().clean()
        chat = self.instance
        if address := self.cleaned_data.get("new_address"):
            chat.stored_address, chat.digest = address, digest_of(address)
        same = Chat.objects.filter(digest=chat.digest, league=self.cleaned_data.get("league"))
        if same.exclude(pk=chat.pk).exists():
            self.add_error("new_address", _("Another chat already posts the same news there."))
        if {"league", *NEWS} & set(self.changed_data):
            chat.since = clock.now()


@admin.register(Chat)
class ChatAdmin(GuardedAdmin):
    form = ChatForm
    change_form_template = "staff/chat_form.html"
    list_display = ("title", "audience", "latest_post")
    list_select_related = ("league",)
    sortable_by = ()

    @admin.display(description=_("name"))
    def title(self, chat: Chat) -> str:
        return str(chat)

    @admin.display(description=_("league"))
    def audience(self, chat: Chat) -> str:
        return str(chat.league or _("The whole site"))

    @admin.display(description=_("Saved address"))
    def masked_address(self, chat: Chat) -> str:
        if chat.digest in (digests := list(configured_addresses())) and chat.is_configured:
            return f"{chat.service} · DAILY_SUMMIT_ANNOUNCE ({digests.index(chat.digest) + 1})"
        return f"{chat.service} · ••••••••"

    @admin.display(description=_("Latest post"))
    def latest_post(self, chat: Chat) -> str:
        post = chat.posts.exclude(state=State.EMPTY).first()
        return render_to_string("staff/latest_post.html", {"chat": chat, "post": post})

    def get_fieldsets(self, request: HttpRequest, obj: Chat | None = None) -> Any:
        saved = ["masked_address"] if obj else []
        is_fixed = obj and (obj.is_configured or not self.has_change_permission(request, obj))
        where = ["audience"] if is_fixed else ["new_address", "league"]
        return (
            (None, {"fields": (*saved, *where, "name", "language")}),
            (_("What is posted"), {"fields": NEWS}),
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Chat | None = None) -> Any:
        return ("masked_address", "audience")

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"language": request.LANGUAGE_CODE}

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Without Django's buttons for editing the league."""
        if db_field.name == "league":
            return db_field.formfield()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Chat]:
        configured.follow_setting()
        return super().get_queryset(request)

    def has_delete_permission(self, request: HttpRequest, obj: Chat | None = None) -> bool:
        return not (obj and obj.is_configured) and super().has_delete_permission(request, obj)

    def response_add(self, request: HttpRequest, obj: Chat, *args: Any, **kwargs: Any) -> Any:
        return self._tested(request, obj) or super().response_add(request, obj, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Chat) -> HttpResponse:
        return self._tested(request, obj) or super().response_change(request, obj)

    def get_urls(self) -> list[URLPattern]:
        return [self.page("<int:id>/posts/", PostsPage, "chat_posts"), *super().get_urls()]

    def _tested(self, request: HttpRequest, chat: Chat) -> HttpResponse | None:
        if "_test" not in request.POST:
            return None
        news.send_test(chat)
        return redirect("admin:chat_posts", chat.pk)
