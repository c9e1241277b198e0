"""Each thread has a connection of its own, as two processes would."""

from functools import partial

import pytest

from apps.accounts.models import User
from apps.deal_pool.models import Deal
from apps.personal_data.deletion import delete_account
from apps.play import moderation
from apps.play.models import Attempt
from apps.races import auditing, bots, joining
from apps.races.models import MAX_RACERS, Race, Racer, Round
from tests.races.racing import Racing, callers, column
from tests.support.clients import Caller
from tests.support.vectors import WINS
from tests.support.waiting import at_once

pytestmark = pytest.mark.django_db(transaction=True)

LINE = WINS["summit"]["moves"]


def crowd(count):
    return callers(*(f"racer{number}" for number in range(count)))


def statuses(replies):
    return sorted(reply.status_code for reply in replies)


def copies(count, who, route, body=None):
    return at_once(*(partial(Caller(who.user).call, route, body) for _ in range(count)))


def faults(race):
    """The test's deals do not follow from their seeds."""
    return [fault for fault in auditing.faults_of(race.id) if "of the seed" not in fault]


def test_the_last_places_go_to_no_more_than_fit(ada, deals, wait):
    race = Racing(ada, bots=["easy", "hard"])
    names = [f"seated{number}" for number in range(MAX_RACERS - 6)]
    users = User.objects.bulk_create(User(username=n, folded_name=n, skeleton=n) for n in names)
    Racer.objects.bulk_create(Racer(race_id=race.id, user=user) for user in users)
    replies = at_once(*(partial(race.call, "join", who) for who in crowd(8)))
    assert statuses(replies) == [200] * 3 + [403] * 5
    assert len(race.begin(wait).read()["players"]) == Attempt.objects.count() == 200
    wait(300)
    assert (race.stage(), faults(race)) == (("finished", 1), [])


def test_copies_of_a_request_act_once(ada, ben, deals, wait):
    race = Racing(ada, rounds=2, minutes=1)
    assert statuses(copies(6, ada, f"races/{race.id}/start/")) == [200] * 6
    assert Deal.objects.count() == len(deals) - 2
    wait(5)
    joins = copies(6, ben, f"races/{race.id}/join/")
    assert len({reply.json()["attempt"] for reply in joins}) == 1
    assert Attempt.objects.count() == 2
    wait(200)
    rematches = copies(6, ada, f"races/{race.id}/rematch/")
    assert statuses(rematches) == [200] * 5 + [201]
    assert Race.objects.count() == 2


def test_new_races_at_once_keep_to_the_limit(ada):
    assert statuses(copies(8, ada, "races/", {"game": "summit"})) == [201] * 5 + [403] * 3


def test_many_readers_catch_up_as_one_would(ada, deals, wait):
    race = Racing(ada, *crowd(4), rounds=4, minutes=1, bots=["easy", "medium", "hard"])
    race.do("start")
    for pause, stage in (25, ("running", 1)), (160, ("running", 3)), (200, ("finished", 4)):
        wait(pause)
        assert set(at_once(*(partial(race.stage, Caller()) for _ in range(6)))) == {stage}
    assert faults(race) == []
    for round in Round.objects.all():
        for entry in round.entries.exclude(racer__bot=""):
            line = round.bot_lines[entry.racer.bot]
            timed = bots.timed_moves(entry.pk, "summit", round.deck, line, entry.racer.bot, 1)
            assert entry.attempt.entries == [m.move for m in timed if m.after.total_seconds() < 60]


def test_everything_at_once_as_a_round_ends_early(ada, deals, wait):
    """Any deadlock would show as a 503."""
    movers, (late, removed, deleted, struck) = crowd(4), callers("late", "out", "gone", "struck")
    race = Racing(ada, *movers, removed, deleted, struck, rounds=2, bots=["hard"]).begin(wait)
    attempts = [race.play(who, 1) for who in movers]
    for who in movers:
        joining.leave(who.user, race.id)
    results = [race.finish(who, 2) for who in (removed, deleted, struck, ada)]

    def move_on(who, attempt):
        replies = [who.move(attempt.pk, seq, LINE[seq]) for seq in range(1, 12)]
        assert set(statuses(replies)) <= {200, 409}
        return 1 + statuses(replies).count(200)

    outcomes = at_once(
        *(partial(move_on, *pair) for pair in zip(movers, attempts, strict=True)),
        *(partial(race.stage, Caller()) for _ in range(3)),
        partial(race.do, "join", late),
        partial(race.do, "remove", player="out"),
        partial(delete_account, deleted.user),
        partial(moderation.remove_result, results[2].pk, "A second name"),
    )
    race.do("leave", late)
    assert (race.stage(), faults(race)) == (("between", 1), [])
    shown = {result["player"]: result["moves"] for result in race.rounds()[0]["results"]}
    assert shown.pop(bots.NAMES["hard"]) == len(LINE)
    assert shown == {"ada": 2} | {f"racer{n}": moves for n, moves in enumerate(outcomes[:4])}
    assert column(race.read(), "points")["struck"] == 0
