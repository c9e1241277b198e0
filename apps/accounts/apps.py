from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "apps.accounts"
    verbose_name = _("Accounts")

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from apps.accounts.adapter import lift_sign_in_lock
        from apps.accounts.tokens import revoke_after_reset

        password_reset.connect(lift_sign_in_lock)
        password_reset.connect(revoke_after_reset)
