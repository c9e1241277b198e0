from celery import shared_task

# Time enough for a chat that is well, so that a worker which is stopped leaves no post half sent.
WAIT_SECONDS = 1


@shared_task
def post_news() -> None:
    from apps.chats import configured, news, outbox

    configured.follow_setting()
    news.gather()
    outbox.send_due(WAIT_SECONDS)
    outbox.purge()
