from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from apps.accounts.languages import is_offered
from apps.core.web import version
from apps.core.web.packed_scripts import script_response
from apps.pages import scripts

YEAR = 365 * 24 * 3600


@require_safe
def script(request: HttpRequest, name: str, edition: str) -> HttpResponse:
    """A page from before an upgrade gets today's script, which no cache keeps at that address."""
    language, _, asked = edition.rpartition("_")
    if not is_offered(language) or not scripts.built(name):
        raise Http404
    response = script_response(request, scripts.in_language(name, language))
    response["Content-Language"] = language
    # A script follows the policy of its page, so the long one would only cost bytes.
    response["Content-Security-Policy"] = "default-src 'none'"
    if asked == version.current():
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
