import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="league",
            options={
                "ordering": ["name"],
                "verbose_name": "league",
                "verbose_name_plural": "leagues",
            },
        ),
        migrations.AddField(
            model_name="league",
            name="admits_newcomers",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="When sign-up is by invitation, anyone with this league's link may sign up.",
                verbose_name="admits newcomers",
            ),
        ),
        migrations.AlterField(
            model_name="league",
            name="name",
            field=models.CharField(max_length=60, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="league",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="owner",
            ),
        ),
    ]
