"""The exchange with the provider, by allauth's client.

allauth's views are not used: they would keep the provider's tokens in the session, and answer a
provider that is down with an error 500. Only views import this, when they first need it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_urlsafe
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest
from django.urls import reverse
from requests import RequestException

from apps.accounts import ways_in
from apps.core.web.links import public_url
from apps.oidc.claims import Claims
from apps.oidc.failures import Expired, Misconfigured, Refused, Unreachable


class Adapter(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def __init__(self, request: HttpRequest, provider: "Provider") -> None:
        super().__init__(request, provider.sub_id)
        self.provider = provider

    def get_provider(self) -> "Provider":
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return public_url(request, reverse("oidc_callback"))

    @property
    def authorize_url(self) -> str:
        """allauth adds a query of its own, so `Provider.get_auth_params` carries this one's."""
        return str(super().authorize_url).partition("?")[0]

    def get_access_token_data(
        self, request: HttpRequest, app: SocialApp, client: Any, **options: Any
    ) -> Any:
        """A client is registered for one of two ways to send its secret, and cannot ask which."""
        try:
            return super().get_access_token_data(request, app, client, **options)
        except OAuth2Error as error:
            if "_client" not in str(error):  # invalid_client, or unauthorized_client
                raise
        client.basic_auth = not client.basic_auth
        return super().get_access_token_data(request, app, client, **options)


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    pkce_enabled_default = True

    def __init__(self, request: HttpRequest) -> None:
        app = SocialApp(
            provider=self.id,
            provider_id=ways_in.provider().issuer,
            client_id=ways_in.provider().client_id,
            secret=ways_in.provider().client_secret,
            settings={"server_url": ways_in.provider().discovery_url},
        )
        super().__init__(request, app)
        self.adapter = Adapter(request, self)

    def get_oauth2_adapter(self, request: HttpRequest) -> Adapter:
        return self.adapter

    def get_auth_params(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.adapter.openid_config["authorization_endpoint"]).query))

    def sociallogin_from_response(self, request: HttpRequest, response: Any) -> Any:
        """allauth would also build a user from the claims, and fail on any that is not text."""
        self.said = response
        return super().sociallogin_from_response(request, {"sub": response["id_token"]["sub"]})


def begin(request: HttpRequest, *, next_url: str, connecting: int | None = None) -> str:
    """The address at which the provider asks who this is. `connecting` is a user's id."""
    provider, nonce = Provider(request), token_urlsafe(16)
    with _naming_the_cause():
        asked = provider.get_auth_params() | {"nonce": nonce}
        # A second tap may have stored its own state while the provider was answering.
        request.session = type(request.session)(request.session.session_key)
        data = {"nonce": nonce, "connecting": connecting}
        return str(provider.redirect(request, "login", next_url, data, auth_params=asked).url)


def recall(request: HttpRequest) -> dict[str, Any]:
    """What `begin` stored, once. An error comes first, since some come without their state."""
    if error := request.GET.get("error"):
        kind = Refused if error == "access_denied" else Misconfigured
        raise kind(f"it answered {error} {request.GET.get('error_description', '')}")
    try:
        return dict(Provider(request).unstash_redirect_state(request, request.GET.get("state", "")))
    except PermissionDenied:
        raise Expired(
            "its answer was used before, took over ten minutes, or reached another browser or "
            "address than the one that asked"
        ) from None


def finish(request: HttpRequest, state: dict[str, Any]) -> Claims:
    provider = Provider(request)
    adapter, app = provider.adapter, provider.app
    with _naming_the_cause():
        app.settings["fetch_userinfo"] = "userinfo_endpoint" in adapter.openid_config
        client, verifier = adapter.get_client(request, app), state["pkce_code_verifier"]
        tokens = adapter.get_access_token_data(request, app, client, pkce_code_verifier=verifier)
        login = adapter.complete_login(request, app, adapter.parse_token(tokens), response=tokens)
        id_token = provider.said["id_token"]
        userinfo = provider.said.get("userinfo", id_token)
        if id_token.get("nonce") != state["data"]["nonce"] or userinfo["sub"] != id_token["sub"]:
            raise Misconfigured("its ID token is for another request or another person")
        return Claims.read(login.account.uid, userinfo, id_token)


@contextmanager
def _naming_the_cause() -> Iterator[None]:
    try:
        yield
    except OAuth2Error as error:
        if "invalid_grant" in str(error):
            raise Expired(str(error)) from None
        hint = "Check the client's ID and secret. " if "_client" in str(error) else ""
        raise Misconfigured(f"{hint}{error} {error.__cause__ or ''}") from None
    except (ValueError, LookupError, TypeError, AttributeError, ImproperlyConfigured) as error:
        raise Misconfigured(
            f"its reply is not OpenID Connect's. Check DAILY_SUMMIT_OIDC_URL. {error!r}"
        ) from None
    except RequestException as error:
        is_ours = error.response is not None and error.response.status_code < 500
        raise (Misconfigured if is_ours else Unreachable)(str(error)) from None
