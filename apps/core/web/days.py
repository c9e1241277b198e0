"""Days, as people type them."""

import re
import unicodedata
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

# Figures alone must begin with the year: 01/02/2027 is another day in another country.
DAY_FORMATS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"),
    *("%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y", "%B %d %Y", "%b %d %Y"),
]
_ORDINAL_ENDING = re.compile(r"(?<=\d)(st|nd|rd|th)\b", re.IGNORECASE)


class DayField(forms.DateField):
    input_formats = DAY_FORMATS
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_error_messages = {
        "invalid": _("That is not a day that can be read. Write the year first, as in 2027-02-01.")
    }

    def to_python(self, value: Any) -> date | None:
        if isinstance(value, str):
            value = _ORDINAL_ENDING.sub("", unicodedata.normalize("NFKC", value))
        return super().to_python(value)
