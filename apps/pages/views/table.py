from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def free(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "base.html")


def daily(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "base.html")


def challenge(request: HttpRequest, id: UUID) -> HttpResponse:
    return render(request, "base.html")


def attempt(request: HttpRequest, id: UUID) -> HttpResponse:
    return render(request, "base.html")
