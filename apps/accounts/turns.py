"""Lets a few account forms through at a time, so that a whole class can sign up at once.

Hashing a password takes a third of a second. All at once, each would hold a database connection
for as long as all of them take, and would tire of waiting for allauth's lock on their shared limit.
"""

from collections.abc import Callable
from threading import Semaphore

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

AT_ONCE = 3


def take_turns(get_response: View) -> View:
    turn = Semaphore(AT_ONCE)

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not request.path.startswith("/accounts/"):
            return get_response(request)
        with turn:
            return get_response(request)

    return middleware
