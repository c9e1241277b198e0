"""Work that is idle, or that comes in a crowd, leaves the process to the moves."""

import asyncio
from functools import partial
from threading import Event, get_ident
from unittest.mock import patch

import pytest
from kombu import Connection

from apps.core import limits, memory_broker
from apps.core.server import threads
from apps.core.server.entrance import ADMITTED_PER_TURN, Entrance
from tests.support.waiting import at_once, eventually


def run(work):
    """On a thread of its own, since the browser's tests leave a loop running on this one."""
    return at_once(lambda: asyncio.run(work))[0]


def test_a_crowd_comes_in_in_order_and_a_few_in_each_turn():
    async def count_in_each_turn():
        entrance, admitted, counts = Entrance(asyncio.get_running_loop()), [], [0]
        assert entrance.admits_now()
        for number in range(50):
            assert not entrance.admits_now()
            entrance.line.append(partial(admitted.append, number))
        while entrance.is_busy:
            await asyncio.sleep(0)
            counts.append(len(admitted) - sum(counts))
        assert admitted == list(range(50))
        assert entrance.admits_now()
        return counts

    assert max(run(count_in_each_turn())) == ADMITTED_PER_TURN


def test_a_trickle_keeps_to_one_thread_and_avoids_one_that_was_left_at_work():
    pool, has_begun, released = threads.Pool("test", threads=2, queue=1), Event(), Event()

    def hold():
        has_begun.set()
        released.wait(20)

    async def threads_used():
        before = {await pool.run(get_ident) for _ in range(5)}
        given_up = asyncio.create_task(pool.run(hold))
        await asyncio.to_thread(has_begun.wait, 20)
        given_up.cancel()
        await asyncio.wait([given_up])
        return before, {await pool.run(get_ident) for _ in range(5)}

    before, after = run(threads_used())
    released.set()
    assert len(before) == len(after) == 1
    assert before != after


@pytest.mark.parametrize(("slow_seconds", "is_overtaken"), [(60, False), (0.01, True)])
def test_only_slow_work_is_overtaken(monkeypatch, slow_seconds, is_overtaken):
    monkeypatch.setattr(threads, "SLOW_SECONDS", slow_seconds)
    pool, has_begun, second_ran = threads.OneAtATime("test", threads=2, queue=1), Event(), Event()

    def first():
        has_begun.set()
        return second_ran.wait(20 if is_overtaken else 0.2)

    async def both():
        running = asyncio.create_task(pool.run(first))
        await asyncio.to_thread(has_begun.wait, 20)
        await pool.run(second_ran.set)
        return await running

    assert run(both()) is is_overtaken


def test_an_idle_worker_looks_once_and_is_woken_by_a_task():
    broker = partial(Connection, transport=memory_broker.Transport)
    with broker() as taker, broker() as sender, taker.SimpleQueue("idle") as queue:
        cycle = taker.transport.cycle
        with patch.object(cycle, "get", wraps=cycle.get) as look:
            with pytest.raises(queue.Empty):
                queue.get(timeout=0.2)
            assert look.call_count == 1

            def send():
                eventually(lambda: look.call_count == 2)
                sender.SimpleQueue("idle").put("a task")

            message, _ = at_once(lambda: queue.get(timeout=20), send)
        assert message.payload == "a task"
        message.ack()


def test_a_local_rate_forgets_past_minutes(time_machine):
    rate = limits.LocalRate("test", 1, "")
    for minute in range(3):
        time_machine.move_to(60 * minute, tick=False)
        rate.spend(f"player {minute}")
    assert rate.counts == {2: {"player 2": 1}}
