from typing import Any

import regex
from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from apps.club.logos import NO_LOGO, Logo
from apps.core import brand, typed_text
from apps.core.limits import MAX_LOGO_BYTES
from apps.core.refusals import Malformed

LONGEST_NAME, LONGEST_NOTICE, MOST_LINES = 40, 280, 4
# What pasting brings along unseen. Joiners and tags stay, since emoji and some scripts need them.
_UNSEEN = regex.compile(r"(?![\s\u200c\u200d\U000e0020-\U000e007f])[\p{Cc}\p{Cf}\p{Cs}]")


def _line(typed: str) -> str:
    line = typed_text.tidied(_UNSEEN.sub("", typed))
    return line if typed_text.is_visible(line) else ""


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return _line(value or "")


class NoticeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return "\n".join(filter(None, map(_line, (value or "").splitlines())))

    def validate(self, value: str) -> None:
        if value.count("\n") >= MOST_LINES:
            problem = _("A notice has at most %(most)d lines.")
            raise forms.ValidationError(problem, params={"most": MOST_LINES})


class LogoField(forms.FileField):
    most_bytes = MAX_LOGO_BYTES

    @property
    def too_large(self) -> str:
        size = {"size": self.most_bytes // 2**20}
        return _("That file is over %(size)d MB. Choose a smaller one.") % size

    def clean(self, data: Any, initial: Any = None) -> Logo | None:
        file: UploadedFile | None = super().clean(data, initial)
        if not file:
            return None
        if (file.size or 0) > self.most_bytes:
            raise forms.ValidationError(self.too_large)
        from apps.club import drawing, uploads

        try:
            return drawing.draw(uploads.read(file))
        except Malformed as refusal:
            raise forms.ValidationError(str(refusal)) from None


class ClubForm(forms.Form):
    """It remembers what it showed, so saving an old tab undoes nothing that was changed since."""

    name = NameField(
        label=_("Name"),
        required=False,
        max_length=LONGEST_NAME,
        show_hidden_initial=True,
        help_text=_("On pages, in emails and link previews, and on home screens."),
        widget=forms.TextInput(
            {"placeholder": brand.SOFTWARE, "dir": "auto", "autocomplete": "off"}
        ),
    )
    logo = LogoField(
        label=_("Logo"),
        required=False,
        help_text=_("A PNG, JPEG, WebP or GIF. A square one looks best."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    notice = NoticeField(
        label=_("Notice"),
        required=False,
        max_length=LONGEST_NOTICE,
        show_hidden_initial=True,
        help_text=_("Optional. Players see it on the site’s pages, but never at the table."),
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )

    def clean(self) -> None:
        if self.errors and self.cleaned_data.get("logo"):
            # A browser cannot be handed a file back.
            self.add_error("logo", _("Choose the logo again."))

    def changes(self) -> dict[str, Any]:
        """The arguments for `changes.change`."""
        typed = self.cleaned_data | {"name": self.cleaned_data["name"] or brand.SOFTWARE}
        logo = typed["logo"] or (NO_LOGO if typed["remove_logo"] else None)
        edited = {"name", "notice"}.intersection(self.changed_data)
        return {field: typed[field] for field in edited} | {"logo": logo}
