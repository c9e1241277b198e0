"""The name of `hint` in release 1."""

from apps.solver.sunflower.hint import next_action as next_step  # noqa: F401
