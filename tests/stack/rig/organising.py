"""What players and staff do to a day's deal. It runs inside a site, through `Site.call`."""

from uuid import UUID

from apps.accounts.models import User
from apps.challenges import dailies, scheduling, voiding
from apps.challenges.models import Challenge, Kind
from apps.chats.models import Chat
from apps.core import clock
from apps.leagues import members
from apps.play import endings
from tests.chats.steps import make_chat
from tests.support.contests import finished_race
from tests.support.factories import play, start_ranked


def league_with_result(name: str, challenge_id: str) -> str:
    """A league of one player, who has drawn a card at that challenge and resigned."""
    user = User.objects.get(username=name)
    endings.resign(play(start_ranked(user, Challenge.objects.get(pk=challenge_id)), ["d"]).pk)
    return str(members.create_league(user, "Ridge").pk)


def void(challenge_id: str, reason: str) -> None:
    voiding.void(UUID(challenge_id), reason)


def replace_daily(game: str) -> str:
    """Publishes a deal for today, as staff do after a void."""
    opens_at, closes_at = dailies.window(game, clock.today())
    draft = Challenge(
        game=game, kind=Kind.DAILY, day=clock.today(), opens_at=opens_at, closes_at=closes_at
    )
    scheduling.save(draft, scheduling.choose_deck(game))
    return str(scheduling.publish(draft.pk, even_if_unproved=True).pk)


def race_with_chats(addresses: list[str]) -> None:
    for address in addresses:
        make_chat(address, results=False, special=False)
    finished_race(User.objects.create_user("ana_b"), bots=["easy"])


def remove_chats() -> None:
    Chat.objects.all().delete()
