from hypothesis import given
from hypothesis import strategies as st

from apps.standings.placing_points import placing_points, ranks_by_points


def test_the_example_in_the_rules():
    points = placing_points({"a": 700, "b": 900, "c": 400, "d": 700})

    assert points == {"b": 4, "a": 2.5, "d": 2.5, "c": 1}
    assert list(ranks_by_points(points).items()) == [("b", 1), ("a", 2), ("d", 2), ("c", 4)]


@given(st.lists(st.integers(-3, 3)))
def test_points_equal_a_comparison_of_every_pair(keys):
    expected = [1 + sum(key > other for other in keys) + (keys.count(key) - 1) / 2 for key in keys]

    assert list(placing_points(dict(enumerate(keys))).values()) == expected
