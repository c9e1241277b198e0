from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save
from django.utils.translation import gettext_lazy as _


class StaffConfig(AppConfig):
    name = "apps.staff"
    verbose_name = _("Staff")

    def ready(self) -> None:
        from allauth.account.signals import user_logged_in
        from django.contrib.admin.models import LogEntry

        from apps.staff.first_run import lead_from_sign_in
        from apps.staff.models import keep_log_entry
        from apps.staff.organisers import create_organiser_group

        post_migrate.connect(create_organiser_group, sender=self)
        post_save.connect(keep_log_entry, sender=LogEntry)
        user_logged_in.connect(lead_from_sign_in)
