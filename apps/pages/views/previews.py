"""The pictures that chats show beside a link."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from apps.core import brand
from apps.pages.previews.picture import Picture

WEEK = 7 * 24 * 3600
# At about 120 KB each.
KEPT_PICTURES = 64


@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    if (wanted := Picture.from_token(token)) is None:
        raise Http404
    site = brand.current()
    response = HttpResponse(_drawn(wanted, site), content_type="image/jpeg")
    # Otherwise the address is from another name or logo, of which this process may not have heard.
    if request.get_full_path() == request.path + site.query:
        patch_cache_control(response, public=True, max_age=WEEK)
    return response


@lru_cache(KEPT_PICTURES)
def _drawn(wanted: Picture, site: brand.Brand) -> bytes:
    # Pillow is loaded only by a process that is asked for a picture.
    from apps.pages.previews.drawing import draw

    return draw(wanted, site)
