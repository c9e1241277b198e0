from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0004_announcements_and_extra_time"),
    ]

    operations = [
        migrations.CreateModel(
            name="FirstDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
            ],
        ),
        migrations.AddField(
            model_name="challenge",
            name="number",
            field=models.PositiveIntegerField(db_index=True, editable=False, null=True),
        ),
    ]
