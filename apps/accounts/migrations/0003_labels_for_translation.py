from django.db import migrations, models

import apps.accounts.models
import apps.accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_deletion_and_email"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="invitation",
            options={"verbose_name": "invitation", "verbose_name_plural": "invitations"},
        ),
        migrations.AlterField(
            model_name="invitation",
            name="expires_at",
            field=models.DateTimeField(
                default=apps.accounts.models.in_two_weeks,
                validators=[apps.accounts.models.validate_expiry],
                verbose_name="expires at",
            ),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="note",
            field=models.CharField(
                blank=True, help_text="Who it is for.", max_length=100, verbose_name="note"
            ),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="uses_left",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="uses left"),
        ),
        migrations.AlterField(
            model_name="user",
            name="is_bot",
            field=models.BooleanField(default=False, editable=False, verbose_name="is bot"),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                max_length=40,
                unique=True,
                validators=[apps.accounts.names.validate_name],
                verbose_name="username",
            ),
        ),
    ]
