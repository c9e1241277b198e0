from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def review(request: HttpRequest, id: UUID) -> HttpResponse:
    return render(request, "base.html")


def best_line(request: HttpRequest, id: UUID) -> HttpResponse:
    return render(request, "base.html")
