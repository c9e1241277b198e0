"""A bot at its own table. The races' tests see it among rivals."""

from datetime import timedelta
from itertools import pairwise
from uuid import UUID, uuid4

import pytest
from django.core.exceptions import ValidationError

from apps.accounts.names import VALIDATORS
from apps.accounts.players import Player
from apps.deal_pool.models import Strength
from apps.engine.decks import shuffled
from apps.play.models import Attempt
from apps.races import bots
from apps.solver.bots import race_line
from tests.support.factories import start_free
from tests.support.times import NOON
from tests.support.vectors import WINS
from tests.support.waiting import at_once

ID = UUID(int=1)


@pytest.fixture(params=WINS)
def game(request):
    return request.param


def seat(game):
    return start_free(Player(guest_id=uuid4()), game)


def play(attempt, moves=None, minutes=30, **options):
    line = " ".join(WINS[attempt.game]["moves"][:moves])
    bots.play(attempt, "medium", line, starts_at=NOON, minutes=minutes, **options)
    return Attempt.objects.get(pk=attempt.pk)


def times_of(attempt, minutes=30):
    line = " ".join(WINS[attempt.game]["moves"])
    moves = bots.timed_moves(attempt.pk, attempt.game, attempt.deck, line, "medium", minutes)
    return [NOON + each.after for each in moves]


def seconds(game, deck, line, strength="medium", minutes=5):
    moves = bots.timed_moves(ID, game, " ".join(deck), " ".join(line), strength, minutes)
    return [each.after.total_seconds() for each in moves]


def test_it_makes_the_moves_that_are_due_and_no_others(db, game, time_machine):
    attempt = seat(game)
    times = times_of(attempt)
    for count in (0, 1, 2, 30, len(times)):
        at = times[count - 1] + timedelta(milliseconds=1) if count else NOON
        time_machine.move_to(at, tick=False)
        attempt = play(attempt)
        assert attempt.entries == WINS[game]["moves"][:count]
    assert (attempt.ending, attempt.ended_at) == ("won", times[-1])


def test_between_moves_it_asks_the_database_nothing(db, django_assert_num_queries, time_machine):
    attempt, line = seat("summit"), " ".join(WINS["summit"]["moves"])
    time_machine.move_to(NOON + timedelta(seconds=20), tick=False)
    attempt = play(attempt)
    with django_assert_num_queries(0):
        bots.play(attempt, "medium", line, starts_at=NOON, minutes=30)


def test_it_resigns_a_while_after_its_last_move(db, time_machine):
    attempt = seat("summit")
    last = times_of(attempt)[4]
    time_machine.move_to(last + timedelta(seconds=1))
    assert not play(attempt, moves=5).over
    time_machine.move_to(last + timedelta(minutes=5))
    ended = play(attempt, moves=5)
    assert (ended.seq, ended.ending, ended.ended_at) == (5, "resigned", last + bots.GIVING_UP)


@pytest.mark.parametrize("to_the_end", [True, False], ids=["at once", "long afterwards"])
def test_it_gets_only_as_far_as_the_round_allows(db, time_machine, to_the_end):
    attempt = seat("sunflower")
    in_time = sum(at < NOON + timedelta(minutes=1) for at in times_of(attempt, minutes=1))
    time_machine.move_to(NOON if to_the_end else NOON + timedelta(hours=1), tick=False)
    attempt = play(attempt, minutes=1, to_the_end=to_the_end)
    assert 20 < attempt.seq == in_time < len(WINS["sunflower"]["moves"])
    assert attempt.moved_at < NOON + timedelta(seconds=1 if to_the_end else 60)


@pytest.mark.parametrize("made_elsewhere", [1, 12, 30])
def test_a_copy_that_another_process_has_overtaken_goes_on_from_there(
    db, game, time_machine, made_elsewhere
):
    attempt = seat(game)
    times, moment = times_of(attempt), timedelta(milliseconds=1)
    time_machine.move_to(times[made_elsewhere - 1] + moment, tick=False)
    assert play(Attempt.objects.get(pk=attempt.pk)).seq == made_elsewhere
    time_machine.move_to(times[34] + moment, tick=False)
    assert play(attempt).entries == WINS[game]["moves"][:35]


def test_processes_that_play_it_at_once_make_each_move_once(transactional_db, game, time_machine):
    attempt = seat(game)
    for at in (times_of(attempt)[25], NOON + timedelta(minutes=29)):
        time_machine.move_to(at)
        copies = [Attempt.objects.get(pk=attempt.pk) for _ in range(4)]
        ends = at_once(*(lambda copy=copy: play(copy) for copy in copies))
    assert all((end.entries, end.won) == (WINS[game]["moves"], True) for end in ends)
    assert play(attempt).entries == WINS[game]["moves"]


@pytest.mark.parametrize("strength", Strength.values)
def test_its_pace_is_varied_and_human_and_quicker_in_a_short_round(game, strength):
    deck = shuffled(game, "pace")
    line = race_line(game, deck, strength)
    times = seconds(game, deck, line, strength)
    pauses = [later - earlier for earlier, later in pairwise([0, *times])]
    assert 0.3 < min(pauses) < max(pauses) / 4 < 2.5
    assert 1 < times[-1] / len(times) < 3.5
    assert seconds(game, deck, line, strength, minutes=1)[-1] < times[-1] * 0.6


def test_its_pace_tells_nothing_of_hidden_cards_or_of_moves_to_come():
    deck, line = shuffled("summit", WINS["summit"]["seed"]), WINS["summit"]["moves"]
    for made in range(1, len(line)):
        seen = 36 + line[: made - 1].count("d")
        twin = (*deck[:seen], *reversed(deck[seen:]))
        assert seconds("summit", twin, line[:made]) == seconds("summit", deck, line)[:made]


@pytest.mark.parametrize("strength", Strength.values)
def test_no_player_can_take_its_name(db, strength):
    def validate(name):
        for validator in VALIDATORS:
            validator(name)

    validate(bots.NAMES[strength].replace(" ", ""))
    with pytest.raises(ValidationError):
        validate(bots.NAMES[strength])
