from typing import cast

from django.utils.translation import gettext as _

from apps.engine.playthrough import Step
from apps.engine.sunflower import Sunflower


def tell_story(steps: list[Step]) -> list[str]:
    """It names no suit and no column."""
    dealt, left = (sum(cast(Sunflower, steps[at].position).face_down) for at in (0, -1))
    block = max(int(step.move.partition("x")[2] or 0) for step in steps)
    turned_up = _("🔍 %(count)d of %(all)d turned up") % {"count": dealt - left, "all": dealt}
    return [
        *([turned_up] if left < dealt else []),
        *([_("🧱 Longest block %(cards)d") % {"cards": block}] if block else []),
    ]
