import pytest
from django.core.exceptions import ImproperlyConfigured

from config import oidc
from tests.support.provider import GIVEN, SECRET, read_setting


@pytest.mark.parametrize(
    "typed",
    [
        "https://id.example.org/realms/Staff",
        " https://id.example.org/realms/Staff/\r\n",
        "HTTPS://ID.example.org:443/realms/Staff",
        "id.example.org/realms/Staff",
        "https://id.example.org/realms/Staff/.well-known/openid-configuration",
        "https://id.example.org/realms/Staff//.well-known/openid-configuration/",
    ],
)
def test_every_spelling_is_one_issuer(typed):
    provider = read_setting(URL=typed)
    assert provider.issuer == "https://id.example.org/realms/Staff"
    assert provider.discovery_url == provider.issuer + oidc.DISCOVERY
    assert provider.name == "id.example.org"
    assert SECRET not in repr(provider)


def test_a_query_stays_on_the_discovery_address():
    typed = f"https://id.example.org/v2.0{oidc.DISCOVERY}?p=staff"
    assert read_setting(URL=typed).discovery_url == typed


def test_empty_variables_mean_no_provider():
    assert read_setting(URL="", CLIENT_ID="", CLIENT_SECRET="", ONLY="") is None


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"URL": ""}, "OIDC_URL"),
        ({"CLIENT_ID": "", "CLIENT_SECRET": ""}, "CLIENT_ID, DAILY_SUMMIT_OIDC_CLIENT_SECRET"),
        (dict.fromkeys(GIVEN, "") | {"ONLY": "on"}, "OIDC_URL"),
        ({"URL": f"https://cards:{SECRET}@id.example.org"}, "OIDC_URL"),
        ({"URL": "ldap://id.example.org"}, "OIDC_URL"),
        ({"URL": "https:/id.example.org"}, "OIDC_URL"),
        ({"URL": "https://id.example.org:port"}, "OIDC_URL"),
        ({"URL": "https://id.example.org # ours"}, "OIDC_URL"),
        ({"CLIENT_SECRET": f'"{SECRET}"'}, "CLIENT_SECRET is in quotes"),
    ],
)
def test_a_mistake_is_named_in_one_line_without_the_secret(variables, named):
    with pytest.raises(ImproperlyConfigured, match=named) as refusal:
        read_setting(**variables)
    assert SECRET not in str(refusal.value)
    assert "\n" not in str(refusal.value)
