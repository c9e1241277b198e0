"""A form that is sent twice, by a double click or a retry, is acted on once.

Django masks the CSRF token afresh for each page that it renders, so a token names one showing of a
form. If the same fields come again with it, they get the first answer, cookies and all. The browser
may well have dropped that answer, and with it a new session. A sign-in provider's form ends in a
GET here, which its `state` names in the same way.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from http.cookies import SimpleCookie

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac

from apps.core.monitoring.outages import busy_refusal
from apps.core.web.responses import unavailable_response

REMEMBERED_SECONDS = 60
# A repeat waits this long for the first to be answered.
WAIT_SECONDS = 15
PROVIDER_CALLBACK = "/accounts/oidc/callback/"


@dataclass(frozen=True)
class Answer:
    fields: str
    # The CSRF cookies, before and after, of the one browser that may have this answer.
    browsers: tuple[str | None, ...]
    status: int
    location: str
    cookies: SimpleCookie

    def response(self) -> HttpResponse:
        response = HttpResponse(status=self.status, headers={"Location": self.location})
        response.cookies = self.cookies
        return response


class AnswerRepeatedForms:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (token := _token_of(request)):
            return self.get_response(request)
        key, deadline = f"form:{_digest(token)}", time.monotonic() + WAIT_SECONDS
        while not cache.add(f"{key}:busy", True, REMEMBERED_SECONDS):
            if time.monotonic() > deadline:
                refusal = busy_refusal("a form came again before it was answered")
                return unavailable_response(request.method, request.path, refusal)
            time.sleep(0.05)
        try:
            return self._answer(request, key)
        finally:
            cache.delete(f"{key}:busy")

    def _answer(self, request: HttpRequest, key: str) -> HttpResponse:
        fields = _digest(_fields_of(request))
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        last: Answer | None = cache.get(key)
        if last and last.fields == fields and browser in last.browsers:
            return last.response()
        response = self.get_response(request)
        # A form that did something ends in a redirect. One that was refused may be tried again.
        if location := response.get("Location"):
            renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
            browsers = (browser, renewed.value) if renewed else (browser,)
            answer = Answer(fields, browsers, response.status_code, location, response.cookies)
            cache.set(key, answer, REMEMBERED_SECONDS)
        return response


def _token_of(request: HttpRequest) -> str:
    """Empty if it is not the sending of a form."""
    if request.method == "GET" and request.path == PROVIDER_CALLBACK:
        is_known_browser = settings.SESSION_COOKIE_NAME in request.COOKIES
        return request.GET.get("state", "") if is_known_browser else ""
    is_form = request.method == "POST" and not request.path.startswith("/api/")
    token = request.POST.get("csrfmiddlewaretoken", "") if is_form else ""
    return token if len(token) == CSRF_TOKEN_LENGTH else ""


def _fields_of(request: HttpRequest) -> str:
    if request.method == "GET":
        # Each press at a provider brings a new code. A browser that still has its old session has
        # dropped the first answer; any other has come back by choice, perhaps as someone else.
        return request.COOKIES[settings.SESSION_COOKIE_NAME]
    files = [(file.name, file.size) for _, sent in request.FILES.lists() for file in sent]
    return f"{request.get_full_path()} {request.POST.urlencode()} {files}"


def _digest(text: str) -> str:
    """Keyed, since a form may hold a password."""
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
