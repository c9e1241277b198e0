"""Wiring only: settings, routes, and the entry points for the server, Celery and the commands."""

from typing import Any


def __getattr__(name: str) -> Any:
    """Celery loads late, so that `cli` is ready for Ctrl+C by then."""
    if name != "celery_app":
        raise AttributeError(name)
    from config.celery import app

    return app
