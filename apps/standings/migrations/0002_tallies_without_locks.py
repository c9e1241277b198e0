from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0001_initial"),
        ("standings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteTally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("figure", models.CharField(max_length=48)),
                ("sort_key", models.IntegerField()),
                ("count", models.BigIntegerField()),
                ("pending", models.BooleanField(default=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="tally",
            name="one_tally_per_merit",
        ),
        migrations.RemoveIndex(
            model_name="monthtotal",
            name="best_months",
        ),
        migrations.RemoveIndex(
            model_name="record",
            name="best_scores",
        ),
        migrations.RemoveIndex(
            model_name="record",
            name="best_win_rates",
        ),
        migrations.AddField(
            model_name="tally",
            name="pending",
            field=models.BooleanField(db_default=False, default=True),
        ),
        migrations.AlterField(
            model_name="tally",
            name="count",
            field=models.IntegerField(),
        ),
        migrations.AddIndex(
            model_name="monthtotal",
            index=models.Index(
                fields=["game", "month", "-total_score", "user"], name="best_months"
            ),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(fields=["game", "scope", "-best_score", "user"], name="best_scores"),
        ),
        migrations.AddIndex(
            model_name="record",
            index=models.Index(
                fields=["game", "scope", "-win_percent", "user", "played"], name="best_win_rates"
            ),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(fields=["challenge", "merit", "count"], name="tallies_of_board"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(
                condition=models.Q(("pending", True)),
                fields=["challenge", "pending", "count"],
                name="pending_tallies",
            ),
        ),
        migrations.AddIndex(
            model_name="sitetally",
            index=models.Index(fields=["figure", "sort_key", "count"], name="tallies_of_figure"),
        ),
        migrations.AddIndex(
            model_name="sitetally",
            index=models.Index(
                condition=models.Q(("pending", True)),
                fields=["figure", "pending"],
                name="pending_site_tallies",
            ),
        ),
    ]
