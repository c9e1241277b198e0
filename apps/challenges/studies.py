"""Many people play a challenge's deal, so all workers share the solver's slow study of it."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings

from apps.challenges.models import Challenge


def sharing_studies(challenge: Challenge | None) -> AbstractContextManager[None]:
    from apps.solver.studies import kept_in

    return kept_in(settings.DATA_DIR / "studies") if challenge else nullcontext()
