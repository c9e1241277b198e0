import pytest

from apps.core.refusals import Unavailable
from apps.deal_pool import dealing, pool, shelves, tasks
from apps.deal_pool.models import Choice, Deal
from apps.engine.decks import shuffled
from apps.engine.games import GAMES
from apps.operations import tasks as operations
from apps.operations import upkeep
from apps.solver import appraisal
from apps.solver.games import SOLVERS
from apps.solver.solve import solve
from tests.support.pool import fill_pool, fill_shelf
from tests.support.vectors import LOST
from tests.support.waiting import eventually


@pytest.fixture
def work(transactional_db, monkeypatch, settings):
    """Runs the restocking that has been sent, with no solver, and gives the shelves' stocks."""
    settings.GAMES, sent = ["summit"], []
    monkeypatch.setattr(tasks.restock, "apply_async", sent.append)
    monkeypatch.setattr(dealing, "add_to_shelf", fill_shelf)
    monkeypatch.setattr(upkeep, "prepare_deals", lambda most_ahead: False)

    def run():
        while sent:
            sent.pop()
            tasks.restock()
        return {choice: Deal.objects.filter(choice=choice).count() for choice in Choice.values}

    return run


def test_where_nobody_asks_races_come_first_then_a_few_and_then_one_a_sweep(work, monkeypatch):
    monkeypatch.setattr(shelves, "FULL", shelves.FEW + 1)
    totals = []
    for _ in range(5):
        operations.sweep()
        totals.append(sum(work().values()))
        fill_pool("summit", pool.SPARE)
    assert totals == [0, 6, 7, 8, 8]


def test_the_shelf_that_is_asked_for_is_filled_for_a_room(work):
    with pytest.raises(Unavailable):
        shelves.take("summit", "easy")
    assert work() == {"easy": shelves.FULL, "winnable": shelves.FEW}
    assert len({shelves.take("summit", "easy").seed for _ in range(30)}) == 30
    assert work() == {"easy": shelves.FULL, "winnable": shelves.FEW}


def test_a_kind_that_is_never_found_holds_up_no_other_and_is_not_sought_for_ever(work, monkeypatch):
    monkeypatch.setattr(dealing, "add_to_shelf", lambda g, c: c != "easy" and fill_shelf(g, c))
    shelves.restock_soon()
    assert work() == {"easy": 0, "winnable": shelves.FEW}


def test_races_take_nothing_from_the_shelves(db):
    fill_shelf("summit", "winnable", pool.SPARE)
    assert "summit" in pool.games_in_need()
    with pytest.raises(Unavailable):
        pool.take("summit", 1)


def test_no_unproved_deal_is_passed_off_as_easy(db, monkeypatch):
    monkeypatch.setattr(appraisal, "MOST_TRIES", 2)
    monkeypatch.setattr(appraisal, "fresh_seed", lambda: LOST)
    monkeypatch.setattr(type(SOLVERS["summit"]), "simple_win_rate", lambda self, deal: 1)
    assert not dealing.add_to_shelf("summit", "easy")
    assert not Deal.objects.exists()


def test_the_worker_stocks_proved_deals_and_easy_ones_are_usually_won(worker, monkeypatch):
    monkeypatch.setattr(shelves, "FULL", 2)
    shelves.restock_soon()
    eventually(lambda: not shelves.short())
    assert Deal.objects.count() == 8
    for deal in Deal.objects.all():
        deck = shuffled(deal.game, deal.seed)
        position = GAMES[deal.game].deal(deck)
        assert deal.deck == " ".join(deck)
        assert solve(position).winnable
        if deal.choice == "easy":
            assert deal.difficulty == "easy"
            assert SOLVERS[deal.game].simple_win_rate(position) >= 0.7
