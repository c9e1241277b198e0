"""Web processes import this to send tasks, so the solver is imported only when one runs."""

from celery import shared_task

from apps.core.queueing import enqueue_once, running_alone


@shared_task
def refill() -> None:
    """Adds one deal, and goes to the back of the queue."""
    from apps.deal_pool import dealing, pool

    with running_alone(refill):
        for game in pool.games_in_need()[:1]:
            dealing.add_deal(game)
    if pool.games_in_need():
        enqueue_once(refill)


@shared_task
def restock() -> None:
    """The same for free play. On one queue the two take turns, so neither starves the other."""
    from apps.deal_pool import dealing, shelves

    with running_alone(restock):
        has_added = any(
            dealing.add_to_shelf(*shelf) for shelf in shelves.urgent() or shelves.short()
        )
    if has_added and shelves.urgent():
        enqueue_once(restock)
