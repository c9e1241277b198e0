"""Starting practice from a page, with no script."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.pages.forms import SeedForm
from apps.play import starts
from apps.play.throttle import throttle_new_deal


def seed(request: HttpRequest) -> HttpResponse:
    form = SeedForm(request.POST or None)
    if not form.is_valid():
        return render(request, "archive/seed.html", {"form": form})
    attempt = starts.practise_seed(throttle_new_deal(request), **form.cleaned_data)
    return redirect("pages:attempt", attempt.pk)


@require_POST
def challenge(request: HttpRequest, id: UUID) -> HttpResponse:
    attempt = starts.practise_challenge(throttle_new_deal(request), id)
    return redirect("pages:attempt", attempt.pk)
