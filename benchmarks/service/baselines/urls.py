from uuid import UUID

from django.db import transaction
from django.urls import path
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.play.models import Attempt


class LockAndUpdate(APIView):
    @transaction.atomic
    def post(self, request: Request, id: UUID) -> Response:
        attempt = Attempt.objects.select_for_update().get(pk=id, user=request.user.pk)
        attempt.moved_at = timezone.now()
        attempt.save(update_fields=["moved_at"])
        return Response({"seq": request.data["seq"] + 1})


urlpatterns = [path("api/v1/attempts/<uuid:id>/moves/", LockAndUpdate.as_view())]
