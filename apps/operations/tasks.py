from celery import shared_task

from apps.operations import heartbeats


@shared_task
def sweep() -> None:
    # Imported here because it loads the solver, which web processes must not.
    from apps.operations import upkeep

    upkeep.sweep()
    heartbeats.note("sweep")
