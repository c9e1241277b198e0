from decimal import Decimal
from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction
from django.db.transaction import TransactionManagementError
from django.forms import model_to_dict

from apps.core import clock
from apps.core.storage import saving
from apps.standings.models import PlayerTotal, SiteTally


def total_of(user, scope="all"):
    return PlayerTotal(
        user=user,
        game="summit",
        scope=scope,
        win_percent=Decimal("33.33"),
        best_attempt_id=uuid4(),
        histogram={"100% of '%s'": 1},
        last_began_at=clock.now(),
    )


def test_a_row_is_read_back_as_it_was_given(user):
    total = total_of(user)
    saving.save(total)
    assert model_to_dict(PlayerTotal.objects.get()) | {"id": None} == model_to_dict(total)


def test_an_update_writes_its_own_row_and_the_fields_named(user):
    saving.insert([total_of(user), total_of(user, "free")])
    total = PlayerTotal.objects.get(scope="free")
    total.played, total.won = 2, 1
    stored = PlayerTotal.objects.order_by("scope").values_list("played", "won")
    saving.update(total, "played")
    assert list(stored.all()) == [(0, 0), (2, 0)]
    saving.save(total)
    assert list(stored.all()) == [(0, 0), (2, 1)]
    PlayerTotal.objects.all().delete()
    with pytest.raises(LookupError):
        saving.save(total)


@pytest.mark.parametrize("count", [0, saving.INSERTED_AT_ONCE, 2 * saving.INSERTED_AT_ONCE + 1])
def test_any_number_of_rows_is_inserted(db, count):
    saving.insert([SiteTally(figure="f", sort_key=n, count=1) for n in range(count)])
    assert sorted(SiteTally.objects.values_list("sort_key", flat=True)) == list(range(count))


def test_a_failure_is_djangos_and_nothing_follows_it_in_its_transaction(user):
    saving.save(total_of(user))
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            saving.save(total_of(user))
        with pytest.raises(TransactionManagementError):
            saving.save(total_of(user, "free"))
    assert PlayerTotal.objects.count() == 1
