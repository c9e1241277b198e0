import numpy as np
import pytest

from apps.solver import studies
from apps.solver.studies import kept_in, study
from tests.solver.positions import dealt

DEALS = [dealt("summit", seed) for seed in "abc"]


@pytest.fixture
def asked():
    return []


@pytest.fixture
def slow(asked):
    @study(kept_in_memory=0)
    def slow(deal):
        asked.append(deal)
        return np.full(1_000, DEALS.index(deal))

    return slow


def test_a_study_in_a_folder_is_worked_out_once(slow, asked, tmp_path):
    with kept_in(tmp_path):
        assert [slow(deal)[0] for deal in DEALS * 2] == [0, 1, 2] * 2
    assert asked == DEALS


@pytest.mark.parametrize("kept_bytes", [0, 20, 500])
def test_a_damaged_file_is_made_again(slow, asked, tmp_path, kept_bytes):
    with kept_in(tmp_path):
        slow(DEALS[1])
        [file] = tmp_path.iterdir()
        file.write_bytes(file.read_bytes()[:kept_bytes])
        assert slow(DEALS[1]).sum() == slow(DEALS[1]).sum() == 1_000
    assert len(asked) == 2


def test_a_folder_keeps_within_its_size(slow, tmp_path, monkeypatch):
    monkeypatch.setattr(studies, "MOST_BYTES_IN_FILES", 20_000)
    with kept_in(tmp_path):
        for deal in DEALS:
            slow(deal)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_folder_that_cannot_be_made_costs_only_time(slow, tmp_path):
    (tmp_path / "file").touch()
    with kept_in(tmp_path / "file" / "studies"):
        assert slow(DEALS[2])[0] == 2
