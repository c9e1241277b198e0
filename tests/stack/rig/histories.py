"""Runs inside a site's own Django, through `Site.call`."""

from apps.accounts.models import User
from apps.core import clock
from apps.engine.decks import shuffled
from apps.play.models import Attempt, Ending
from apps.play.modes import Mode


def practise(names: list[str], games: int) -> dict[str, list[str]]:
    """Gives each player that many short practice games. Returns their ids, by name."""
    deal = {"game": "summit", "seed": "example", "deck": " ".join(shuffled("summit", "example"))}
    play = {"log": "d", "seq": 1, "move_count": 1, "ending": Ending.RESIGNED}
    ids = {}
    for user in User.objects.filter(username__in=names):
        made = Attempt.objects.bulk_create(
            Attempt(user=user, mode=Mode.PRACTICE, ended_at=clock.now(), **deal, **play)
            for _ in range(games)
        )
        ids[user.username] = [str(attempt.pk) for attempt in made]
    return ids
