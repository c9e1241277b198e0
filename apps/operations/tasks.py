"""Web processes import this to send tasks, so what a task needs is imported only when it runs."""

from celery import shared_task

from apps.accounts import mail
from apps.accounts.tasks import send_mail
from apps.chats import news
from apps.chats.tasks import post_news
from apps.core.queueing import enqueue, enqueue_once, running_alone
from apps.deal_pool import pool, shelves
from apps.operations import heartbeats

# The backlog goes to the back of the queue after this long, and lets other tasks in.
BACKLOG_TURN_SECONDS = 2


@shared_task
def sweep() -> None:
    from apps.operations import upkeep
    from apps.scouting import weighing

    enqueue_once(work_on_backlog)
    if pool.games_in_need():
        pool.refill_soon()
    elif shelves.short():
        shelves.restock_soon()
    if weighing.dailies_due():
        enqueue_once(weigh_evidence)
    if mail.due().exists():
        enqueue_once(send_mail)
    if news.has_audience():
        enqueue(post_news)
    # A deal takes seconds, so the next one goes to the back of the queue and lets reviews in.
    due = upkeep.deals_due()
    with running_alone(sweep):
        if upkeep.prepare_deals(most_ahead=1):
            heartbeats.note("sweep")
    if 0 < upkeep.deals_due() < due:
        enqueue_once(sweep)


@shared_task
def work_on_backlog() -> None:
    from apps.operations import backlog

    with running_alone(work_on_backlog):
        is_done = backlog.work(BACKLOG_TURN_SECONDS)
    heartbeats.note("backlog")
    if not is_done:
        enqueue_once(work_on_backlog)


@shared_task
def weigh_evidence() -> None:
    from apps.operations import backlog

    with running_alone(weigh_evidence):
        is_done = backlog.weigh_evidence(BACKLOG_TURN_SECONDS)
    if not is_done:
        enqueue_once(weigh_evidence)
