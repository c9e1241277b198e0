import pytest
from celery import current_app
from django.db import transaction

from apps.core.refusals import Unavailable
from apps.deal_pool import pool, tasks
from apps.deal_pool.models import Deal, Strength
from apps.deal_pool.signals import counting_demand
from apps.engine.decks import shuffled
from apps.engine.playthrough import Playthrough
from apps.solver import appraisal
from apps.solver.bots import STRENGTHS
from apps.solver.difficulty import DIFFICULTIES
from apps.solver.solve import solve
from tests.support.pool import fill_pool
from tests.support.vectors import LOST, WINS
from tests.support.waiting import at_once, eventually


@pytest.fixture
def refills(monkeypatch):
    """An entry for each time that the task is sent."""
    sent = []
    monkeypatch.setattr(tasks.refill, "apply_async", sent.append)
    return sent


@pytest.fixture
def demand():
    by_game = {}

    def count(*, game, **_):
        return by_game.get(game, 0)

    counting_demand.connect(count)
    yield by_game
    counting_demand.disconnect(count)


def seeds(deals):
    return [deal.seed for deal in deals]


def test_a_take_gets_the_oldest_deals_of_its_game_and_asks_for_more(transactional_db, refills):
    fill_pool("sunflower", 2)
    deals = fill_pool("summit", 5)
    assert seeds(pool.take("summit", 2) + pool.take("summit", 3)) == seeds(deals)
    assert (pool.stock_of("summit"), pool.stock_of("sunflower"), len(refills)) == (0, 2, 1)


def test_a_refusal_takes_nothing_and_asks_for_more_with_no_commit(transactional_db, refills):
    fill_pool("summit", 2)
    with pytest.raises(Unavailable, match="still being prepared"), transaction.atomic():
        pool.take("summit", 3)
    assert (pool.stock_of("summit"), len(refills)) == (2, 1)


def test_deals_go_back_if_their_taker_fails(db):
    fill_pool("summit", 2)

    @transaction.atomic
    def fail():
        pool.take("summit", 2)
        raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert pool.stock_of("summit") == 2


def test_takers_at_one_moment_never_share_a_deal(transactional_db, refills):
    deals = fill_pool("summit", 20)

    def take():
        try:
            return seeds(pool.take("summit", 3))
        except Unavailable:
            return []

    takes = at_once(*[take] * 8)
    assert {len(taken) for taken in takes} == {0, 3}
    everywhere = [seed for taken in takes for seed in taken] + seeds(Deal.objects.all())
    assert sorted(everywhere) == sorted(seeds(deals))


def test_the_stock_follows_demand_up_to_a_cap(db, demand, settings):
    fill_pool("summit", pool.SPARE + 1)
    fill_pool("sunflower", pool.SPARE)
    assert pool.games_in_need() == []
    demand.update(summit=2, sunflower=10_000)
    assert (pool.wanted("summit"), pool.wanted("sunflower")) == (pool.SPARE + 2, pool.MOST)
    assert pool.games_in_need() == ["sunflower", "summit"]
    settings.GAMES = ["summit"]
    assert pool.games_in_need() == ["summit"]


def test_a_turn_makes_one_deal_and_the_last_asks_for_no_other(
    transactional_db, refills, monkeypatch
):
    monkeypatch.setattr(pool, "SPARE", 1)
    for deals in (1, 2, 2):
        tasks.refill()
        assert (Deal.objects.count(), len(refills)) == (deals, 1)


def test_a_deal_that_cannot_be_won_is_passed_over(transactional_db, refills, monkeypatch, settings):
    settings.GAMES = ["summit"]
    monkeypatch.setattr(appraisal, "fresh_seed", iter([LOST, WINS["summit"]["seed"]]).__next__)
    tasks.refill()
    assert seeds(Deal.objects.all()) == [WINS["summit"]["seed"]]


def test_the_worker_answers_a_refusal_with_proved_deals(worker, monkeypatch, settings):
    monkeypatch.setattr(pool, "SPARE", 2)
    with pytest.raises(Unavailable):
        pool.take("summit", 2)
    eventually(lambda: not pool.games_in_need())
    assert sorted(Deal.objects.values_list("game", flat=True)) == sorted(settings.GAMES * 2)
    for deal in Deal.objects.all():
        start = Playthrough.start(deal.game, shuffled(deal.game, deal.seed), practice=False)
        assert deal.deck == " ".join(shuffled(deal.game, deal.seed))
        assert solve(start.position).winnable
        assert deal.difficulty in DIFFICULTIES
        assert set(deal.bot_lines) == set(Strength.values) == set(STRENGTHS)
        assert all(start.play_all(line.split()).seq for line in deal.bot_lines.values())


def test_refills_have_a_queue_to_themselves():
    route = current_app.amqp.router.route
    queues = {name: route({}, name)["queue"].name for name in current_app.tasks}
    on_it = {name for name in queues if queues[name] == "deals"}
    assert on_it == {tasks.refill.name, tasks.restock.name}
