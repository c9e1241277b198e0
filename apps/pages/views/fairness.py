from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.challenges import dailies
from apps.challenges.models import Challenge
from apps.pages.query_params import page_param

PAGE_SIZE = 10


def fairness(request: HttpRequest) -> HttpResponse:
    dailies.open_challenges()  # Deals today's cards, if nothing has yet.
    challenges = Challenge.objects.visible().order_by("-closes_at", "game", "pk")
    page = page_param(request, challenges, PAGE_SIZE)
    return render(request, "fairness/page.html", {"page": page})
