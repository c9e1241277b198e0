from contextlib import ExitStack
from functools import partial
from threading import Event

from django.db import connection, transaction

from apps.play import endings, group_commit
from apps.play.appends import Append, write_together
from apps.play.batches import Batch
from apps.play.models import Attempt
from tests.support.clients import Caller
from tests.support.factories import make_daily, make_user, play, start_free, start_ranked
from tests.support.waiting import at_once


def draw(attempt):
    return Append.judge(attempt, Batch(attempt.seq, ["d"]))


def logs(attempts):
    return [Attempt.objects.get(pk=attempt.pk).log for attempt in attempts]


def test_moves_that_share_a_commit_each_stand_or_fall_alone(transactional_db):
    ranked = start_ranked(make_user("ranked"), make_daily())
    free, moved_on, ended = (start_free(make_user(name)) for name in ("free", "moved", "ended"))
    appends = [draw(attempt) for attempt in (moved_on, ranked, ended, free, ranked)]
    play(Attempt.objects.get(pk=moved_on.pk), ["4"])
    endings.resign(ended.pk)
    assert write_together(appends) == [False, True, False, True, False]
    assert logs([moved_on, ranked, ended, free]) == ["4", "d", "", "d"]


def test_a_locked_game_holds_up_no_other(transactional_db):
    """SQLite locks no single row, so there the lock is let go first."""
    held, free = (start_free(make_user(name)) for name in ("held", "free"))
    is_locked, is_written, by_row = Event(), Event(), connection.vendor == "postgresql"

    def hold():
        with transaction.atomic():
            endings.locked(held.pk)
            is_locked.set()
            return not by_row or is_written.wait(20)

    def write():
        is_locked.wait(20)
        written = write_together([draw(held), draw(free)])
        is_written.set()
        return written

    assert at_once(hold, write) == [True, [not by_row, True]]


def test_many_sockets_store_every_move_once(site):
    attempts = [start_free(make_user(f"p{n}x")) for n in range(12)]

    def draw_five(socket):
        return [socket.ask({"seq": seq, "moves": ["d"]})["seq"] for seq in range(5)]

    with ExitStack() as stack:
        sockets = [
            stack.enter_context(site.socket(f"/ws/attempts/{each.pk}/", Caller(each.user)))
            for each in attempts
        ]
        assert {socket.read()["seq"] for socket in sockets} == {0}
        assert (
            at_once(*(partial(draw_five, socket) for socket in sockets)) == [[1, 2, 3, 4, 5]] * 12
        )
    assert logs(attempts) == ["d d d d d"] * 12


def test_a_commit_whose_answer_is_lost_is_not_made_twice(site, caller, monkeypatch):
    def lose_the_answer(appends):
        write_together(appends)
        raise ConnectionError

    monkeypatch.setattr(group_commit, "write_together", lose_the_answer)
    attempt = start_free(caller.user)
    with site.socket(f"/ws/attempts/{attempt.pk}/", caller) as socket:
        socket.read()
        assert socket.ask({"seq": 0, "moves": ["d"]})["seq"] == 1
    assert logs([attempt]) == ["d"]
