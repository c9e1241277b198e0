from celery import shared_task


@shared_task(queue="upkeep")
def sweep() -> None:
    # Imported here because it loads the solver, which web processes must not.
    from apps.operations import upkeep

    upkeep.sweep()
