import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import apps.core.clock
import apps.games.registry


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0003_past_memberships"),
        ("play", "0004_races"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "game",
                    models.CharField(
                        choices=apps.games.registry.game_choices, max_length=16, verbose_name="game"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=60, verbose_name="title")),
                ("rounds", models.PositiveSmallIntegerField(default=1, verbose_name="rounds")),
                ("minutes", models.PositiveSmallIntegerField(default=5, verbose_name="minutes")),
                (
                    "starts_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="starts at"),
                ),
                ("listed", models.BooleanField(default=False, verbose_name="listed")),
                (
                    "allows_watching",
                    models.BooleanField(default=False, verbose_name="allows watching"),
                ),
                ("moderated", models.BooleanField(default=False)),
                ("host_seen_at", models.DateTimeField(default=apps.core.clock.now)),
                ("host_away", models.BooleanField(default=False)),
                ("host_plays", models.BooleanField(db_default=True, default=True)),
                (
                    "player_count",
                    models.PositiveSmallIntegerField(default=0, verbose_name="players"),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("lobby", "In the lobby"),
                            ("countdown", "Counting down"),
                            ("running", "Under way"),
                            ("between", "Between rounds"),
                            ("finished", "Finished"),
                        ],
                        default="lobby",
                        max_length=9,
                        verbose_name="state",
                    ),
                ),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("ends_at", models.DateTimeField(null=True)),
                ("waiting_for_deals", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "created_at",
                    models.DateTimeField(
                        db_index=True, default=apps.core.clock.now, verbose_name="created at"
                    ),
                ),
                ("changed_at", models.DateTimeField(default=apps.core.clock.now)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="leagues.league",
                        verbose_name="league",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.race",
                    ),
                ),
            ],
            options={
                "verbose_name": "race",
                "verbose_name_plural": "races",
            },
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=6,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=apps.core.clock.now)),
                ("left", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("plays", models.BooleanField(db_default=True, default=True)),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="races.race",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("seed", models.TextField(editable=False, unique=True)),
                ("deck", models.CharField(editable=False, max_length=155)),
                ("bot_lines", models.JSONField(editable=False)),
                ("starts_at", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField(null=True)),
                ("over", models.BooleanField(default=False)),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="entry",
                        serialize=False,
                        to="play.attempt",
                    ),
                ),
                (
                    "racer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="races.racer",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="races.round",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("state", "finished"), _negated=True),
                fields=["ends_at"],
                name="open_races",
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("listed", True)), fields=["state"], name="listed_races"
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(fields=["league", "state"], name="races_of_league"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("minutes__range", (1, 30)), ("rounds__range", (1, 10))),
                name="race_within_limits",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("listed", False), ("league", None), _connector="OR"),
                name="league_race_is_not_listed",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("round", 0), ("state", "lobby")),
                    models.Q(
                        models.Q(("state", "lobby"), _negated=True),
                        ("round__gte", 1),
                        ("round__lte", models.F("rounds")),
                    ),
                    _connector="OR",
                ),
                name="race_is_at_one_of_its_rounds",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(fields=("race", "user"), name="one_place_in_a_race"),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("user", None)),
                fields=("race", "bot"),
                name="one_bot_of_a_strength",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("user__isnull", False)),
                    models.Q(("user", None), models.Q(("bot", ""), _negated=True)),
                    _connector="OR",
                ),
                name="racer_is_a_person_or_a_bot",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("race", "number"), name="one_round_of_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("over", False),
                    models.Q(("ends_at__isnull", False), ("starts_at__isnull", False)),
                    _connector="OR",
                ),
                name="ended_round_has_times",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("round", "racer"), name="one_entry"),
        ),
    ]
