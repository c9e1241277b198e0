from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions

ORGANISER = "organiser"

# Deals, and the results played on them; never accounts.
PERMISSIONS = {
    "challenges": ["add_challenge", "change_challenge", "delete_challenge", "view_challenge"],
    "play": ["change_attempt", "view_attempt"],
    "races": ["change_race", "view_race"],
    "scouting": ["view_evidencetotal"],
}


def create_organiser_group(*, apps: Apps = installed_apps, using: str, **_: Any) -> None:
    try:
        groups = apps.get_model("auth", "Group").objects.using(using)
        permissions = apps.get_model("auth", "Permission").objects.using(using)
    except LookupError:
        return  # Only some apps have been migrated.
    group, _created = groups.get_or_create(name=ORGANISER)
    for label, codenames in PERMISSIONS.items():
        # Django would make these only after this app's turn.
        create_permissions(installed_apps.get_app_config(label), 0, apps=apps, using=using)
        granted = permissions.filter(content_type__app_label=label, codename__in=codenames)
        group.permissions.add(*granted)
