"""Does the worker's part in a review or a hint, without a worker."""

from apps.reviews.models import Analysis
from apps.reviews.tasks import analyse


def worked_out(caller, route, body=None):
    """Asks, answers whatever is waiting, and gives the reply to asking again."""
    caller.call(route, body)
    for analysis in Analysis.objects.filter(answer__isnull=True).order_by("pk"):
        analyse(analysis.pk)
    return caller.call(route, body).json()
