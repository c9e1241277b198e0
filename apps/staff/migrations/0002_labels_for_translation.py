from django.db import migrations, models

import apps.core.clock


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="staffaction",
            options={
                "ordering": ["-at", "-pk"],
                "verbose_name": "staff action",
                "verbose_name_plural": "staff actions",
            },
        ),
        migrations.AlterField(
            model_name="staffaction",
            name="action",
            field=models.TextField(verbose_name="action"),
        ),
        migrations.AlterField(
            model_name="staffaction",
            name="actor",
            field=models.TextField(verbose_name="actor"),
        ),
        migrations.AlterField(
            model_name="staffaction",
            name="at",
            field=models.DateTimeField(default=apps.core.clock.now, verbose_name="at"),
        ),
        migrations.AlterField(
            model_name="staffaction",
            name="subject",
            field=models.TextField(verbose_name="subject"),
        ),
    ]
