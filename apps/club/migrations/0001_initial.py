import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0004_sessions_and_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="LogoPicture",
            fields=[
                ("kind", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("logo", models.TextField()),
                ("png", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(default=1, primary_key=True, serialize=False),
                ),
                ("name", models.TextField(default="Daily Summit")),
                ("logo", models.TextField(default="")),
                ("logo_width", models.PositiveSmallIntegerField(default=30)),
                ("notice", models.TextField(default="")),
                ("is_set_up", models.BooleanField(default=False)),
                (
                    "invitation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.invitation",
                    ),
                ),
            ],
            options={
                "verbose_name": "name, logo and notice",
                "verbose_name_plural": "name, logo and notice",
                "default_permissions": ("change",),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")
                ],
            },
        ),
    ]
