"""Keeps the solver's slow studies of deals in the data folder, where all workers find them.

Loads Numba when called, so only tasks and commands call it.
"""

import os
from contextlib import AbstractContextManager, nullcontext, suppress

from django.conf import settings

from apps.challenges.models import Challenge

# Tells backup programs to skip the folder. See https://bford.info/cachedir/.
CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n"


def sharing_studies(challenge: Challenge | None) -> AbstractContextManager[None]:
    """Many people play a challenge's deal. Without one, a study is only remembered."""
    return keeping_studies() if challenge else nullcontext()


def keeping_studies(shelf: str = "challenges") -> AbstractContextManager[None]:
    """Each shelf drops only its own old studies. On a read-only disk, none is kept."""
    from apps.solver.studies import kept_in

    folder = settings.DATA_DIR / "studies"
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # They give the cards away.
        if not (tag := folder / "CACHEDIR.TAG").exists():
            tag.write_text(CACHE_TAG)
    return kept_in(folder / shelf) if os.access(folder, os.W_OK) else nullcontext()
