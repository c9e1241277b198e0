import logging
import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from apps.core.monitoring import logs
from config import environment

READERS = {
    "games": lambda: environment.choices("SETTING", ("summit", "sunflower")),
    "switch": lambda: environment.switch("SETTING", default=True),
    "zone": lambda: environment.time_zone("SETTING"),
    "url": lambda: environment.origin("SETTING"),
    "prefix": lambda: environment.cookie_prefix("SETTING"),
    "folder": lambda: environment.folder("SETTING", ""),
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
        ("url", "https://Café.example", "https://xn--caf-dma.example"),
        ("url", "http://cards.example.org.", "http://cards.example.org"),
        ("url", "http://[::1]:80", "http://[::1]"),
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
        ("url", "http://card_box:8000"),
        ("url", "http://cards:80a"),
        ("url", '"https://cards.example.org"'),
        ("switch", "'on'"),
        ("folder", "~nobody-of-this-name/data"),
        ("prefix", "my club"),
        ("folder", '"/var/lib/summit"'),
        ("folder", f"{__file__}/data"),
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


ADDRESSES = {
    "DATABASE_URL": ("postgres://summit:{}@127.0.0.1/summit", environment.database),
    "REDIS_URL": ("redis://:{}@127.0.0.1/0", environment.redis_url),
    "EMAIL_URL": ("smtp+tls://summit:{}@127.0.0.1:587", environment.email),
    "DAILY_SUMMIT_URL": ("https://summit:{}@cards.example.org", environment.origin),
}


@pytest.mark.parametrize("name", ADDRESSES)
@pytest.mark.parametrize(
    ("password", "spelling"),
    [
        *((password, "{}") for password in ("Tulip/42", "1234/Tulip", "Tulip?42", "1234?Tulip")),
        *((password, "{}") for password in ("/Tulip9w==", "12/Tulip==", "12?Tulip==", "1/a?Tulip")),
        *(("Tulip", spelling) for spelling in ('"{}"', "'{}'", "“{}”", "x{}", "URL={}")),
    ],
)
def test_a_bad_address_is_refused_in_one_line_without_its_password(
    monkeypatch, recwarn, name, password, spelling
):
    address, read = ADDRESSES[name]
    monkeypatch.setenv(name, spelling.format(address.format(password)))
    with pytest.raises(ImproperlyConfigured, match=name) as refused:
        read(name)
    assert not re.search("Tulip|1234|\n", str(refused.value))
    assert not recwarn


@pytest.mark.parametrize(
    ("typed", "password"),
    [("Tulip%2F42", "Tulip/42"), ("Tu#lip", "Tu#lip"), ("Tu@li:p", "Tu@li:p")],
)
def test_a_password_that_can_be_read_is(monkeypatch, typed, password):
    for name, (address, _) in ADDRESSES.items():
        monkeypatch.setenv(name, address.format(typed))
    assert environment.database("DATABASE_URL")["PASSWORD"] == password
    assert environment.email("EMAIL_URL")["EMAIL_HOST_PASSWORD"] == password
    assert parse_url(environment.redis_url("REDIS_URL"))["password"] == password


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("postgres://db:5432/summit?user=me@club", "summit"),
        ("postgresql:///summit", "summit"),
        ("sqlite:////home/me@club/summit.db", "/home/me@club/summit.db"),
    ],
)
def test_an_at_sign_outside_a_password_is_kept(monkeypatch, address, name):
    monkeypatch.setenv("DATABASE_URL", address)
    assert environment.database("DATABASE_URL")["NAME"] == name


def test_a_slash_in_a_password_is_noticed_after_a_user_with_an_at_sign(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://me@example.org:12/lip@127.0.0.1:587")
    with pytest.raises(ImproperlyConfigured, match="percent-encode"):
        environment.email("EMAIL_URL")


def test_a_read_only_folder_is_refused_only_if_something_is_stored_there(monkeypatch, tmp_path):
    monkeypatch.setenv("SETTING", str(tmp_path))
    monkeypatch.setattr("os.access", lambda *_: False)  # The tests may run as root.
    assert environment.folder("SETTING", "", is_written=False) == tmp_path
    with pytest.raises(ImproperlyConfigured, match="SETTING: this user cannot write"):
        environment.folder("SETTING", "")


def test_a_secret_key_keeps_its_quotes(monkeypatch):
    monkeypatch.setenv("SETTING", '"abc"')
    assert environment.secret("SETTING") == '"abc"'


def test_a_visit_by_another_address_is_told_what_to_set(guest, caplog):
    page = guest.get("/", headers={"Host": "192.0.2.7:8000"})
    assert (page.status_code, "DAILY_SUMMIT_URL" in page.text) == (400, True)
    assert re.search("192.0.2.7:8000.*DAILY_SUMMIT_URL", caplog.text)
    assert "ALLOWED_HOSTS" not in caplog.text


def test_a_log_withholds_the_password_in_an_address():
    record = logging.makeLogRecord({"msg": "No answer from redis://:Tu/l@p@127.0.0.1/0"})
    assert logs.Text().format(record).endswith("redis://:(withheld)@127.0.0.1/0")
