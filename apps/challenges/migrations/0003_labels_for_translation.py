from django.db import migrations, models

import apps.games.registry


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0002_daily_titles"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="challenge",
            options={"verbose_name": "challenge", "verbose_name_plural": "challenges"},
        ),
        migrations.AlterField(
            model_name="challenge",
            name="closes_at",
            field=models.DateTimeField(db_index=True, verbose_name="closes at"),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="day",
            field=models.DateField(blank=True, null=True, verbose_name="day"),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="description",
            field=models.TextField(blank=True, max_length=1000, verbose_name="description"),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="game",
            field=models.CharField(
                choices=apps.games.registry.game_choices, max_length=16, verbose_name="game"
            ),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="kind",
            field=models.CharField(
                choices=[("daily", "Daily"), ("special", "Special")],
                default="special",
                max_length=8,
                verbose_name="kind",
            ),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="opens_at",
            field=models.DateTimeField(verbose_name="opens at"),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="published",
            field=models.BooleanField(default=False, verbose_name="published"),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="title",
            field=models.CharField(blank=True, max_length=80, verbose_name="title"),
        ),
    ]
