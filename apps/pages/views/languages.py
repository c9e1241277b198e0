"""Choosing a language."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from apps.accounts import languages
from apps.core.refusals import Malformed


@require_http_methods(["GET", "HEAD", "POST"])
def set_language(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "languages/page.html")
    language = request.POST.get("language", "")
    if not languages.is_offered(language):
        raise Malformed(_("This site is not offered in that language."))
    response = HttpResponseRedirect(_way_back(request))
    languages.choose(request, response, language)
    return response


def _way_back(request: HttpRequest) -> str:
    """The referrer goes before `page`, since a script may have changed the page's address."""
    form, hosts = request.POST, {request.get_host()}
    for address in (form.get("next"), request.headers.get("Referer"), form.get("page")):
        if address and url_has_allowed_host_and_scheme(address, hosts, request.is_secure()):
            return address
    return reverse("pages:home")
