from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.engine.playthrough import Step
from apps.engine.summit import Summit


def tell_story(steps: list[Step]) -> list[str]:
    """Never the runs in turn, from which a friend could work out the order of the stock."""
    positions = [cast(Summit, step.position) for step in steps]
    dealt, left = (sum(map(len, positions[at].columns)) for at in (0, -1))
    if dealt == left:
        return []
    cleared = ngettext("🃏 %(count)d of %(all)d card", "🃏 %(count)d of %(all)d cards", dealt)
    return [
        _("⚡ Longest run %(cards)d") % {"cards": max(position.run for position in positions)},
        cleared % {"count": dealt - left, "all": dealt},
    ]
