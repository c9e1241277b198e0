from celery import shared_task

from apps.accounts import mail
from apps.core.queueing import enqueue_once, running_alone


@shared_task
def send_mail() -> None:
    with running_alone(send_mail):
        mail.send_next()
    if mail.due().exists():
        enqueue_once(send_mail)
