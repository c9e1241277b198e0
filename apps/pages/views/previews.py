"""The pictures that chats show beside a link."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from apps.pages.previews.picture import Picture

WEEK = 7 * 24 * 3600
# At about 120 KB each.
KEPT_PICTURES = 64


@require_safe
@cache_control(public=True, max_age=WEEK)
def picture(request: HttpRequest, token: str) -> HttpResponse:
    if (wanted := Picture.from_token(token)) is None:
        raise Http404
    return HttpResponse(_drawn(wanted), content_type="image/jpeg")


@lru_cache(KEPT_PICTURES)
def _drawn(wanted: Picture) -> bytes:
    # Pillow is loaded only by a process that is asked for a picture.
    from apps.pages.previews.drawing import draw

    return draw(wanted)
