"""Times and lengths of time, as staff type them."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.core.web.days import DAY_FORMATS

CLOCK_FORMATS = ["%H:%M", "%H:%M:%S", "%H.%M", "%I:%M %p", "%I:%M%p", "%I %p", "%I%p"]
MINUTE = timedelta(minutes=1)


class InstantField(forms.DateTimeField):
    input_formats = DAY_FORMATS + [
        f"{day}{gap}{time}" for day in DAY_FORMATS for gap in (" ", ", ") for time in CLOCK_FORMATS
    ]
    widget = forms.DateTimeInput({"type": "datetime-local", "step": "any"}, "%Y-%m-%dT%H:%M:%S")
    default_error_messages = {
        "invalid": _(
            "That is not a time that can be read. Write the year first, as in 2027-02-01 18:30, "
            "so the month is not in doubt."
        )
    }

    stored: datetime | None = None

    def to_python(self, value: Any) -> datetime | None:
        """What was shown stands for the stored time, even in an hour that the clocks repeat."""
        shown = self.stored and timezone.make_naive(self.stored).replace(microsecond=0)
        with suppress(TypeError, ValueError):
            if datetime.fromisoformat(value) == shown:
                return self.stored
        return super().to_python(value)


class MinutesField(forms.Field):
    """A length of time, in whole minutes."""

    def __init__(self, *, most: timedelta, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.most = most // MINUTE
        self.widget = forms.NumberInput({"min": 0, "max": self.most})

    def prepare_value(self, value: Any) -> Any:
        return value // MINUTE if isinstance(value, timedelta) else value

    def to_python(self, value: Any) -> timedelta | None:
        if value is None or not (text := str(value).strip()):
            return None
        typed = re.fullmatch(r"(\d{1,9})\s*(m|mins?|minutes?)?", text, re.IGNORECASE)
        if typed is None or int(typed[1]) > self.most:
            message = _("Give a whole number of minutes, from 0 to %(most)d.")
            raise forms.ValidationError(message % {"most": self.most})
        return int(typed[1]) * MINUTE
