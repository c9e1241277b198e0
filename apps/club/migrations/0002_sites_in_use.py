from typing import Any

from django.db import migrations


def skip_first_run(apps: Any, schema_editor: Any) -> None:
    """A site that already has an admin is past its first run."""
    database = schema_editor.connection.alias
    if (
        apps.get_model("accounts", "User")
        .objects.using(database)
        .filter(is_superuser=True)
        .exists()
    ):
        apps.get_model("club", "Club").objects.using(database).create(is_set_up=True)


class Migration(migrations.Migration):
    dependencies = [("club", "0001_initial")]

    operations = [migrations.RunPython(skip_first_run, migrations.RunPython.noop)]
