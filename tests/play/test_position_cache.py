import pytest

from apps.engine.summit import Summit
from apps.play.models import Attempt
from apps.play.position_cache import playthrough_of
from tests.support.factories import start_free


def stored_with(attempt, log):
    Attempt.objects.filter(pk=attempt.pk).update(log=log, seq=len(log.split()))
    return Attempt.objects.get(pk=attempt.pk)


def test_only_the_new_moves_are_replayed(user, monkeypatch):
    attempt, played, play = start_free(user), [], Summit.play
    playthrough_of(stored_with(attempt, "d d d"))
    monkeypatch.setattr(Summit, "play", lambda self, move: played.append(move) or play(self, move))
    assert playthrough_of(stored_with(attempt, "d d d d")).seq == 4
    assert played == ["d"]


@pytest.mark.parametrize("later", ["", "d", "d d", "d d d", "PLAY d", "PLAY d d"])
def test_any_later_log_gives_what_a_full_replay_gives(user, later):
    attempt = start_free(user)
    play = attempt.playthrough.legal()[0]
    assert play != "d"
    playthrough_of(stored_with(attempt, "d d"))
    current = stored_with(attempt, later.replace("PLAY", play))
    recalled, replayed = playthrough_of(current), current.replay()
    assert (recalled.position, recalled.line()) == (replayed.position, replayed.line())
