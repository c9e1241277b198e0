from datetime import timedelta
from uuid import UUID

from apps.challenges.models import Challenge
from apps.core import clock
from apps.core.storage.database import ROWS_AT_ONCE, in_chunks
from apps.core.storage.prepared import prepared
from apps.play.models import Attempt
from tests.support.factories import finish, make_special, start_free, start_ranked


@prepared
def attempts_of(user_id: int):
    return Attempt.objects.filter(user=user_id).select_related("challenge").order_by("began_at")


@prepared
def sealed_among(ids: list[UUID]):
    return Challenge.objects.sealed().filter(pk__in=ids).values_list("pk", "closes_at")


@prepared
def titled(title: str):
    return Challenge.objects.filter(title=title).exclude(description="100% of '%s'")


def fields_of(instance):
    return instance and {field: getattr(instance, field.attname) for field in instance._meta.fields}


def test_models_come_as_the_orm_gives_them(user, django_assert_num_queries):
    finish(start_ranked(user, make_special()))
    start_free(user)
    usual = [(fields_of(a), fields_of(a.challenge)) for a in attempts_of.__wrapped__(user.pk)]
    with django_assert_num_queries(1):
        assert [(fields_of(a), fields_of(a.challenge)) for a in attempts_of(user.pk)] == usual
    assert attempts_of(user.pk + 1) == []


def test_the_time_and_the_lists_are_those_of_each_call(db, time_machine):
    first, second = make_special(), make_special(opens_at=clock.now() + timedelta(hours=5))
    assert sealed_among([first.pk, second.pk]) == []
    time_machine.move_to(first.seals_at, tick=False)
    assert sealed_among([second.pk, first.pk]) == [(first.pk, first.closes_at)]
    assert sealed_among([second.pk]) == sealed_among([]) == []


def test_text_stays_text(db):
    odd = make_special(title="' OR 1=1 -- %s")
    make_special(title=odd.title, description="100% of '%s'")
    make_special()
    assert titled(odd.title) == [odd]


def test_batches_skip_and_repeat_nothing_among_equal_values(user):
    times = [clock.now() - timedelta(days) for days in (2, 1)]
    made = Attempt.objects.bulk_create(
        Attempt(user=user, mode="practice", began_at=times[n % 2]) for n in range(3 * ROWS_AT_ONCE)
    )
    ordered = sorted(made, key=lambda attempt: (attempt.began_at, attempt.pk))
    assert list(in_chunks(Attempt.objects.all(), "began_at")) == ordered
    assert list(in_chunks(Attempt.objects.all())) == sorted(made, key=lambda attempt: attempt.pk)
