from datetime import timedelta
from random import Random

from apps.challenges.models import Challenge
from apps.core import clock
from apps.play import moderation
from apps.play.models import Attempt
from apps.standings.head_to_head import records
from tests.support.factories import finish, make_daily, make_special, make_user, start_ranked


def test_records_equal_a_count_made_from_the_attempts(user):
    chance, rivals = Random(3), [make_user(f"rival{n}") for n in range(3)]
    for number in range(10):
        special = make_special(("summit", "sunflower")[number % 2])
        for player in chance.sample([user, *rivals], 3):
            attempt = finish(start_ranked(player, special), chance.choice([0, 1, 1, 2, 3]))
            if attempt.seq and chance.random() < 0.1:
                moderation.remove_result(attempt.pk, "Two accounts.")

    def strengths(player):
        attempts = Attempt.objects.filter(user=player, seq__gt=0, removal_reason="")
        return {
            each.challenge_id: (each.score, -each.move_count * (each.game == "sunflower"))
            for each in attempts
        }

    mine, wanted = strengths(user), {}
    for rival in rivals:
        pairs = [(mine[deal], theirs) for deal, theirs in strengths(rival).items() if deal in mine]
        wanted[rival.pk] = tuple(
            sum((a > b) - (a < b) == sign for a, b in pairs) for sign in (1, 0, -1)
        )
    assert all(map(any, zip(*wanted.values(), strict=True)))
    assert records(user.pk, list(wanted)) == wanted


def test_what_counts_for_nothing_else_is_left_out(user, settings):
    rival, stranger = make_user("bo"), make_user("cy")
    voided = make_special(closes_at=clock.now() + timedelta(hours=1))
    for challenge in (make_daily(), make_daily("sunflower"), make_special(known=True), voided):
        finish(start_ranked(user, challenge))
        finish(start_ranked(rival, challenge), 1)
    # As it is until the worker has withdrawn a large board's results.
    Challenge.objects.filter(pk=voided.pk).update(voided_at=clock.now())
    assert records(user.pk, [rival.pk, stranger.pk]) == {
        rival.pk: (2, 0, 0),
        stranger.pk: (0, 0, 0),
    }
    settings.GAMES = ["summit"]
    assert records(rival.pk, [user.pk]) == {user.pk: (0, 0, 1)}
