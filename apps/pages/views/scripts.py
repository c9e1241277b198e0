from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_safe

from apps.accounts.languages import is_offered
from apps.core.web import version
from apps.pages import scripts

YEAR = 365 * 24 * 3600


@require_safe
def script(request: HttpRequest, name: str, edition: str) -> HttpResponse:
    """A page from before an upgrade gets today's script, which no cache keeps at that address."""
    language, _, asked = edition.rpartition("_")
    if not is_offered(language) or not scripts.built(name):
        raise Http404
    accepted = request.headers.get("Accept-Encoding", "").replace(",", " ").split()
    encoding = next((each for each in ("br", "gzip") if each in accepted), "")
    content = scripts.encoded(name, language, encoding, version.current())
    response = HttpResponse(content, content_type="text/javascript; charset=utf-8")
    response["Content-Language"] = language
    if encoding:
        response["Content-Encoding"] = encoding
    patch_vary_headers(response, ["Accept-Encoding"])
    if asked == version.current():
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
