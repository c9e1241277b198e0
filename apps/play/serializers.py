from typing import Any, get_args

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from apps.core.web.schema import RefusalSerializer
from apps.engine.playthrough import MAX_LOG
from apps.engine.position import Status
from apps.games.game import Fields
from apps.games.registry import GAMES
from apps.games.serializers import optional_fields
from apps.play.batches import MAX_BATCH
from apps.play.choices import DEALS
from apps.play.models import Ending
from apps.play.modes import Mode

MAX_SEED_LENGTH = 1_000


class ExactText(serializers.CharField):
    """Text as given. A number is refused, since `7` and `7.0` would be different seeds."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(trim_whitespace=False, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            raise serializers.ValidationError(_("Must be text in quotes."))
        return data


class GameField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(list(GAMES), **kwargs)


class NewAttemptSerializer(serializers.Serializer[Any]):
    game = GameField(required=False)
    seed = ExactText(max_length=MAX_SEED_LENGTH, allow_blank=True, required=False)
    challenge = serializers.UUIDField(required=False, help_text="A sealed challenge.")
    attempt = serializers.UUIDField(required=False, help_text="An attempt whose cards are known.")
    moves = serializers.ListField(
        child=ExactText(),
        max_length=MAX_LOG,
        required=False,
        help_text="For practice: the moves to start from.",
    )
    deal = serializers.ChoiceField(
        DEALS,
        required=False,
        error_messages={"invalid_choice": gettext_lazy('Must be "any", "winnable" or "easy".')},
        help_text="For a free deal. Games on `winnable` and `easy` deals are counted apart.",
    )
    replaces = serializers.UUIDField(
        required=False,
        allow_null=True,
        help_text="For a free deal: the only attempt that it may resign, or null for none. "
        "Any other that is under way is returned instead.",
    )
    replaces_seq = serializers.IntegerField(
        required=False, help_text="With `replaces`: spare that attempt too, unless it is at this."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name in ("seed", "challenge", "attempt", "moves"):
            if name in attrs and "deal" in attrs:
                text = _('Only a free deal can be chosen, and "%(name)s" is for practice.')
                raise serializers.ValidationError({"deal": text % {"name": name}})
        return attrs


class ResignationSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(
        required=False, help_text="Resign only if the log still has this length."
    )


# The rest only describe documents for the schema. Those are built by hand, for speed.


class BatchSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="The length of the log that the client last saw.")
    moves = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=MAX_BATCH)


class ViewSerializer(serializers.Serializer[Any]):
    """What the player can see. A face-down card is null."""

    game = GameField()
    columns = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField(allow_null=True))
    )
    stock = serializers.IntegerField()
    score = serializers.IntegerField()
    status = serializers.ChoiceField(get_args(Status))

    def get_fields(self) -> Fields:
        return super().get_fields() | optional_fields(GAMES.values(), lambda g: g.view_fields())


class AttemptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    mode = serializers.ChoiceField(Mode.values)
    deal = serializers.ChoiceField(
        DEALS, allow_null=True, help_text="What a free deal was asked to be. Null in other modes."
    )
    game = GameField()
    challenge = serializers.UUIDField(allow_null=True)
    seq = serializers.IntegerField(help_text="The length of the log, undos included.")
    moves = serializers.IntegerField(help_text="How many moves stand.")
    status = serializers.ChoiceField(get_args(Status))
    over = serializers.BooleanField(help_text="Stuck practice is `lost`, but not over.")
    ending = serializers.ChoiceField(Ending.values, allow_blank=True)
    view = ViewSerializer()
    legal = serializers.ListField(child=serializers.CharField())


class MoveRefusalSerializer(RefusalSerializer):
    attempt = AttemptSerializer(required=False, help_text="When the caller owns it.")
