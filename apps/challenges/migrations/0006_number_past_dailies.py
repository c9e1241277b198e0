from typing import Any

from django.db import migrations


def number_dailies(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    challenges = apps.get_model("challenges", "Challenge").objects.using(database)
    dailies = challenges.filter(kind="daily", published=True)
    days = sorted(set(dailies.values_list("day", flat=True)))
    if days:
        first_day = apps.get_model("challenges", "FirstDay").objects.using(database)
        first_day.update_or_create(pk=1, defaults={"day": days[0]})
    for day in days:
        dailies.filter(day=day).update(number=(day - days[0]).days + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0005_numbers"),
    ]

    operations = [
        migrations.RunPython(number_dailies, migrations.RunPython.noop),
    ]
