"""The chats of DAILY_SUMMIT_ANNOUNCE. Each has a row, for its choices and its posts."""

from typing import Any

from django.conf import settings
from django.core.checks import Error

from apps.chats.models import Chat, configured_addresses
from apps.core.refusals import Malformed
from apps.core.storage.database import write_transaction


def check_addresses(**_: Any) -> list[Error]:
    errors = []
    for number, address in enumerate(settings.ANNOUNCE, 1):
        try:
            _service_name(address)
        except Malformed as refusal:
            errors.append(
                Error(f"DAILY_SUMMIT_ANNOUNCE, address {number}: {refusal}", id="chats.E001")
            )
    return errors


def follow_setting() -> None:
    addresses = configured_addresses()
    of_site = Chat.objects.filter(league=None)
    dropped = of_site.filter(stored_address="").exclude(digest__in=addresses)
    added = addresses.keys() - set(of_site.values_list("digest", flat=True))
    if added or dropped.exists():
        chats = [
            Chat(digest=digest, service=_service_name(address), language=settings.LANGUAGE_CODE)
            for digest, address in addresses.items()
            if digest in added
        ]
        with write_transaction():
            dropped.delete()
            Chat.objects.bulk_create(chats, ignore_conflicts=True)


def _service_name(address: str) -> str:
    from apps.chats import services

    return services.name_of(address)
