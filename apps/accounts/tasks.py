from celery import shared_task

from apps.accounts import mail
from apps.core.queueing import awake, wake


@shared_task
def send_mail() -> None:
    with awake(send_mail):
        mail.send_next()
    if mail.due().exists():
        wake(send_mail)
