from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import models
from django.utils.translation import gettext_lazy as _

from apps.core import clock


class StaffAction(models.Model):
    """Plain text, since Django's own log goes with an account that its owner can delete."""

    at = models.DateTimeField(_("at"), default=clock.now)
    actor = models.TextField(_("actor"))
    subject = models.TextField(_("subject"))
    action = models.TextField(_("action"))

    class Meta:
        verbose_name, verbose_name_plural = _("staff action"), _("staff actions")
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return f"{self.actor}: {self.action}"


def keep_log_entry(*, instance: LogEntry, created: bool, raw: bool, **_: Any) -> None:
    if created and not raw:
        StaffAction.objects.create(
            actor=str(instance.user),
            subject=f"{instance.object_repr} ({instance.object_id})",
            action=instance.get_change_message() or instance.get_action_flag_display(),
        )
