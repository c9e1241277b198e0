from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import apps.core.clock


def mark_demo_bots(apps: Any, schema_editor: Any) -> None:
    """Until now, only the demo made bots."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.filter(is_bot=True).update(is_demo=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_sessions_and_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_demo",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "scope",
                    models.CharField(choices=[("read", "Read"), ("play", "Play")], max_length=8),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=apps.core.clock.now)),
                ("last_used_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.RunPython(mark_demo_bots, migrations.RunPython.noop),
    ]
