from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from apps.challenges.models import Challenge


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once games can be served, which takes only the database and its tables."""
    try:
        Challenge.objects.exists()
    except DatabaseError:
        return HttpResponse("The database is not ready.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
