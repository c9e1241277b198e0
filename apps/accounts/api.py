from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.accounts.models import Token, User
from apps.core.refusals import Forbidden
from apps.core.web.schema import documented


class BotField(serializers.BooleanField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, help_text="A program may have played.", **options)


class MeSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="user.username")
    is_bot = BotField(source="user.is_bot")
    joined_at = serializers.DateTimeField(source="user.date_joined")
    scope = serializers.ChoiceField(
        Token.Scope.values, source="auth.scope", allow_null=True, help_text="Null without a token."
    )


class Me(APIView):
    @documented("getMe", {200: MeSerializer}, Forbidden)
    def get(self, request: Request) -> Response:
        """The caller's account, and the scope of their token. A guest is refused."""
        if not isinstance(request.user, User):
            raise Forbidden(_("Sign in, or send a token."))
        return Response(MeSerializer(request).data)
