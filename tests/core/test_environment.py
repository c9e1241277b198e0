import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment

READERS = {
    "games": lambda: environment.choices("SETTING", ("summit", "sunflower")),
    "switch": lambda: environment.switch("SETTING", default=True),
    "zone": lambda: environment.time_zone("SETTING"),
    "url": lambda: environment.origin("SETTING"),
}


@pytest.mark.parametrize(
    ("reader", "typed", "value"),
    [
        ("games", "", ["summit", "sunflower"]),
        ("games", " Sunflower, summit,", ["summit", "sunflower"]),
        ("games", "summit\r", ["summit"]),
        ("switch", "OFF ", False),
        ("switch", "", True),
        ("zone", "europe/paris", "Europe/Paris"),
        ("url", "HTTPS://Cards.Example.org:443/", "https://cards.example.org"),
        ("url", "http://192.0.2.1:8000", "http://192.0.2.1:8000"),
    ],
)
def test_settings_are_read_as_people_type_them(monkeypatch, reader, typed, value):
    monkeypatch.setenv("SETTING", typed)
    assert READERS[reader]() == value


@pytest.mark.parametrize(
    ("reader", "typed"),
    [
        ("games", "summit,golf"),
        ("games", ","),
        ("switch", "of"),
        ("zone", "Paris"),
        ("url", "cards.example.org"),
        ("url", "https://example.org/cards"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, reader, typed):
    monkeypatch.setenv("SETTING", typed)
    with pytest.raises(ImproperlyConfigured, match="SETTING"):
        READERS[reader]()


def test_a_value_that_starts_with_a_dollar_is_kept(monkeypatch):
    monkeypatch.setenv("SETTING", "$ecret")
    assert environment.text("SETTING") == "$ecret"


def test_the_secret_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "secret-key"
    secret = environment.stored_secret(path)
    assert (environment.stored_secret(path), len(secret)) == (secret, 64)
    assert path.stat().st_mode & 0o077 == 0
