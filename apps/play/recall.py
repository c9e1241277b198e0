"""The name that release 1 gave `position_cache`."""

from apps.play.position_cache import POSITIONS_KEPT, playthrough_of

__all__ = ["POSITIONS_KEPT", "playthrough_of"]
