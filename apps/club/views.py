from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from apps.club.models import LogoPicture
from apps.core import brand

YEAR = 365 * 24 * 3600


@require_safe
def logo(request: HttpRequest, digest: str, kind: str) -> HttpResponse:
    """An old address, as in an open page or an installed app, gets today's picture."""
    if kind not in brand.PICTURES:
        raise Http404
    if not (picture := LogoPicture.objects.filter(kind=kind).first()):
        return redirect(static(brand.PICTURES[kind]))
    response = HttpResponse(bytes(picture.png), content_type="image/png")
    if digest == picture.logo:
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    return response
