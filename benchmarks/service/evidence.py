"""Runs in a site's own process, once its history has been upgraded."""

from django.db.models import Count, Max

from apps.play.models import Attempt
from apps.scouting import weighing
from apps.scouting.models import Evidence, EvidenceTotal, scouting_by_game
from apps.solver.coaching import METHOD_VERSION


def give_past_games_no_weight() -> None:
    """A live site weighs each daily as it seals. This one would catch up for many minutes."""
    nothing = {"version": METHOD_VERSION, "weight": 0}
    for daily in weighing.dailies_due():
        ids = weighing.unweighed(daily).values_list("pk", flat=True)
        Evidence.objects.bulk_create(Evidence(attempt_id=id, moves=[], **nothing) for id in ids)
    for game, scouting in scouting_by_game().items():
        weighed = Attempt.objects.counted().filter(game=game, evidence__isnull=False)
        players = weighed.values_list("user").annotate(Count("pk"), Max("challenge__day"))
        EvidenceTotal.objects.bulk_create(
            EvidenceTotal(
                user_id=user_id,
                game=game,
                dailies=min(count, scouting.dailies),
                latest_day=day,
                **nothing,
            )
            for user_id, count, day in players
        )
