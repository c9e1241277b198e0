from typing import Any

from rest_framework import serializers


class LineSerializer(serializers.Serializer[Any]):
    line = serializers.ChoiceField(["played", "best"], default="played")
