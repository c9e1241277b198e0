"""Wiring only: settings, routes, and the entry points for the server, Celery and the commands."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
