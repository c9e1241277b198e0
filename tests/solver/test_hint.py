import pytest

from apps.engine.summit import Summit
from apps.solver.hint import hint
from apps.solver.solve import solve
from tests.solver.positions import dealt, jammed_sunflower, small_summit


def follow_hints(position):
    seen, hints = {position}, [hint(position)]
    while hints[-1]["move"]:
        position = position.play(hints[-1]["move"])
        assert position not in seen
        seen.add(position)
        hints.append(hint(position))
    return position, hints


@pytest.mark.parametrize("seed", range(6))
def test_summit_hints_reach_par(seed):
    position = small_summit(seed)
    end, hints = follow_hints(position)
    assert end.status != "playing"
    assert {each["par"] for each in hints} == {end.score} == {solve(position).par}


def test_summit_draws_when_nothing_can_score():
    position = Summit((("9C",), *((),) * 6), "2C", ("4D",))
    assert hint(position) == {"move": "d", "winnable": False, "par": 0}


@pytest.mark.parametrize("seed", range(8))
def test_sunflower_hints_win(seed):
    end, hints = follow_hints(dealt("sunflower", f"open-{seed}"))
    assert end.won
    assert len(hints) < 160
    assert {(each["winnable"], each["par"]) for each in hints} == {(True, None)}


def test_hints_in_a_lost_game_make_what_progress_there_is_and_then_stop():
    candidates = [jammed_sunflower(seed, 3) for seed in range(10)]
    lost = [position for position in candidates if solve(position).winnable is False]
    assert len(lost) >= 5
    for position in lost:
        end, hints = follow_hints(position)
        assert {each["winnable"] for each in hints} == {False}
        assert not end.stock
        for move in end.legal():
            then = end.play(move)
            assert end in map(then.play, then.legal())
