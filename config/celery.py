from celery import Celery

app = Celery("daily_summit")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Otherwise `shared_task` finds this app only on the thread that imported it.
app.set_default()
