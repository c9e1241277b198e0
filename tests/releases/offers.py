"""What the code in this process offers, in the form that `breaks` compares."""

import json
import os
import re
import runpy
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from celery import current_app
from django.conf import settings
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from platformdirs import user_data_dir

import apps
from apps.engine import decks
from apps.engine.games import GAMES
from tests.releases import names

DJANGO_COMMANDS = ("changepassword", "check", "createsuperuser", "migrate", "sendtestemail")
SEEDS = ("", "0", "example", " Zoë 🏔 ", "0123456789abcdef0123456789abcdef", "long " * 30)

SWITCH = ("on", "off", "true", "false", "yes", "no", "1", "0", "ON")
# The values to try. Where a default can be typed, it is among them.
VARIABLES = {
    "DAILY_SUMMIT_DATA_DIR": ("{usual folder}", "~/elsewhere"),
    "DAILY_SUMMIT_DEBUG": SWITCH,
    "DAILY_SUMMIT_EMAIL_FROM": ("Daily Summit <noreply@localhost>", "cards@example.org"),
    "DAILY_SUMMIT_GAMES": ("summit,sunflower", "summit", "sunflower"),
    "DAILY_SUMMIT_LOG_FORMAT": ("text", "json"),
    "DAILY_SUMMIT_LOG_REQUESTS": SWITCH,
    "DAILY_SUMMIT_PROXIES": ("127.0.0.1", "127.0.0.1,10.0.0.0/8"),
    "DAILY_SUMMIT_RANKED_NEEDS_EMAIL": SWITCH,
    "DAILY_SUMMIT_RATE_LIMITS": SWITCH,
    "DAILY_SUMMIT_SECRET_KEY": ("another key, for tests only, long enough to pass every check",),
    "DAILY_SUMMIT_SIGNUP": ("open", "invite"),
    "DAILY_SUMMIT_TIME_ZONE": ("UTC", "Europe/Paris"),
    "DAILY_SUMMIT_URL": ("http://localhost:8000", "https://cards.example.org"),
    "DATABASE_URL": ("postgres://user:password@127.0.0.1/name",),
    "EMAIL_URL": ("consolemail://", "smtp+tls://a:b@127.0.0.1:587", "smtp+ssl://a:b@127.0.0.1:465"),
    "REDIS_URL": ("redis://127.0.0.1/0",),
}


def routes():
    """Without the names of their parameters, which no visitor sees."""

    def walk(resolver, prefix):
        for each in resolver.url_patterns:
            route = prefix + str(each.pattern)
            yield from walk(each, route) if isinstance(each, URLResolver) else [route]

    return {re.sub(r"\?P<\w+>|:\w+(?=>)", "", route): {} for route in walk(get_resolver(), "/")}


def commands():
    ours = {name: app for name, app in get_commands().items() if app.startswith("apps.")}
    return {name: {} for name in DJANGO_COMMANDS if name in get_commands()} | {
        name: _arguments(load_command_class(app, name)) for name, app in ours.items()
    }


def _arguments(command):
    shared = BaseCommand().create_parser("", "")._option_string_actions
    actions = command.create_parser("", "")._actions
    positional = [action for action in actions if not action.option_strings]
    arguments = {f"argument {number}": each for number, each in enumerate(positional, 1)} | {
        flag: each for each in actions for flag in each.option_strings if flag not in shared
    }
    demands = [name for name, each in arguments.items() if each.required and each.nargs != "*"]
    return {"(demands)": demands} | {
        name: {
            "default": repr(each.default),
            "values": each.nargs,
            "(accepts)": each.choices and list(each.choices),
        }
        for name, each in arguments.items()
    }


def variables():
    """Whether each value changes the settings: it is still read, and the default is the same."""

    def settings_with(**changes):
        with patch.dict(os.environ, changes):
            found = runpy.run_path(find_spec("config.settings").origin)
        return {name: value for name, value in found.items() if re.match("[A-Z][A-Z_]*$", name)}

    def effect(name, value):
        typed = value.replace("{usual folder}", user_data_dir("daily-summit"))
        changed = settings_with(**{name: typed})
        # The default is every game that there is, so it grows with them.
        if name == "DAILY_SUMMIT_GAMES" and "," in typed:
            changed["GAMES"] += [game for game in GAMES if game not in typed.split(",")]
        return "the default" if changed == defaults else "a change"

    with TemporaryDirectory() as home, patch.dict(os.environ, {"HOME": home}, clear=True):
        defaults = settings_with()
        return {
            name: {value: effect(name, value) for value in ("", *values)}
            for name, values in VARIABLES.items()
        }


def cookies():
    return {
        "session": settings.SESSION_COOKIE_NAME,
        "csrf": settings.CSRF_COOKIE_NAME,
        "csrf header": settings.CSRF_HEADER_NAME,
    }


def celery():
    current_app.loader.import_default_modules()
    tasks = {name: task for name, task in current_app.tasks.items() if name.startswith("apps.")}
    return {
        "queues": {name: {} for name in current_app.amqp.queues},
        "tasks": {name: names.call_of(task.run) for name, task in tasks.items()},
    }


def seeds():
    def deal(game, seed):
        deck = decks.shuffled(game, seed)
        return {"deck": " ".join(deck), "commitment": decks.commitment(seed, deck)}

    return {game: {seed: deal(game, seed) for seed in SEEDS} for game in GAMES}


def migrations():
    folder = Path(apps.__file__).parent
    return {
        file.relative_to(folder).as_posix(): sha256(file.read_bytes()).hexdigest()
        for file in folder.glob("*/migrations/[0-9]*.py")
    }


KINDS = {
    kind.__name__: kind
    for kind in (routes, commands, variables, cookies, celery, seeds, migrations)
}


def offered(kind, released):
    """Python's names are looked up as the release spelled them, wherever they now live."""
    found = names.described(released) if kind == "python" else KINDS[kind]()
    return json.loads(json.dumps(found))


def everything():
    python = names.offered()
    return {kind: offered(kind, python) for kind in (*KINDS, "python")}
