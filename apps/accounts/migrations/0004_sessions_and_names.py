from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Q


def fold_turkish_letters(state: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """A name whose new key another account has keeps its old one, by which it is still found."""
    users = state.get_model("accounts", "User").objects.using(editor.connection.alias)
    affected = users.filter(Q(folded_name__contains="i\u0307") | Q(folded_name__contains="\u0131"))
    for pk, old in list(affected.order_by("pk").values_list("pk", "folded_name")):
        new = old.replace("i\u0307", "i").replace("\u0131", "i")
        if not users.filter(folded_name=new).exists():
            users.filter(pk=pk).update(folded_name=new)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_labels_for_translation")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="times_reinstated",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.RunPython(fold_turkish_letters, migrations.RunPython.noop),
    ]
