import gc
import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import OperationalError, connection
from filelock import FileLock, Timeout
from prometheus_client import REGISTRY, start_http_server

from apps.accounts.models import User
from apps.club import watch
from apps.core.server import build_server
from apps.core.web import links
from apps.operations import backlog_fallback, room, system, terminal_qr
from apps.operations.health import HealthCollector


class Command(BaseCommand):
    help = "Runs the site. Without REDIS_URL it also migrates, deals, and runs Celery itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--room",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="also serve the local network, and print a QR code. "
            "ADDRESS is this machine's on that network, and is found if it is left out",
        )
        parser.add_argument("--metrics-host", default="127.0.0.1")
        parser.add_argument("--metrics-port", type=int, help="serve Prometheus metrics here")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if not os.access(settings.DATA_DIR, os.W_OK):
            raise CommandError(
                f"DAILY_SUMMIT_DATA_DIR: this user cannot write in {settings.DATA_DIR}."
            )
        with ExitStack() as opened:
            # Before anything slow, so that a port in use is reported at once.
            listeners = _bind(opened, host, port, options["room"])
            if settings.EMBEDDED:
                self._claim_data_folder()
                self._start_embedded()
            else:
                backlog_fallback.start()
            watch.start()
            if options["metrics_port"]:
                _serve_metrics(options["metrics_host"], options["metrics_port"])
            system.allow_many_sockets()
            server = build_server(host, port)
            server.config.load()
            # Of two servers that start together, both can bind, and only one can listen.
            for listener in listeners:
                with _cannot_listen(*listener.getsockname()[:2]):
                    listener.listen(server.config.backlog)
            links.note_local_url(_local_url(listeners[0]))
            self._say(f"Daily Summit is at {settings.SITE_URL or _local_url(listeners[0])}/")
            if options["room"] is not None:
                self._invite_room(has_colour=_has_colour(options))
            # What start-up loaded stays, so the collector need not pause moves to walk it.
            gc.freeze()
            # Each page leaves some cycles, and a collection stops every thread. So the young are
            # collected in small lots, and all the rest, such as viewers' sockets, only rarely.
            gc.set_threshold(1_000, 5, 200)
            # A move takes the GIL several times, and would wait 5 ms for a busy thread each time.
            sys.setswitchinterval(0.0002)
            server.run(listeners)

    def _claim_data_folder(self) -> None:
        self.lock = FileLock(settings.DATA_DIR / "serve.lock", timeout=0)
        try:
            self.lock.acquire()
        except Timeout:
            raise CommandError(
                f"A server is already using {settings.DATA_DIR}. To run several, set REDIS_URL."
            ) from None

    def _start_embedded(self) -> None:
        from apps.operations import embedded, upkeep
        from apps.solver.solve import warm_up

        self._say(f"Updating the database (data folder: {settings.DATA_DIR})")
        try:
            call_command("migrate", verbosity=0, skip_checks=True)
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from None
        self._say("Loading the solvers (the first start compiles them, in about 15 seconds)")
        warm_up()
        self._say("Preparing today's deals")
        upkeep.prepare_today()
        if not User.objects.filter(is_superuser=True).exists():
            self._say(f"To create an admin, run: {_this_program()} createsuperuser")
            if settings.OIDC and settings.OIDC.is_only_way:
                self._say(f"To sign in as that admin, run: {_this_program()} signin NAME")
            self._say("Then sign in. A page will help you to name the site and invite people.")
        connection.close()
        embedded.start_workers()
        embedded.start_beat()

    def _invite_room(self, *, has_colour: bool) -> None:
        """Never to the log, since the link may be an invitation."""
        link, notes = room.way_in()
        connection.close()
        encoding = sys.stdout.encoding or "ascii"
        code = terminal_qr.draw(link, encoding=encoding, has_colour=has_colour)
        code = code or ["This terminal cannot show a QR code."]
        self.stdout.write("\n".join(["", *code, "", f"On the same network, open {link}", *notes]))
        self.stdout.flush()

    def _say(self, text: str) -> None:
        if settings.LOG_FORMAT == "json":
            logging.getLogger(__name__).info(text)
        else:
            self.stdout.write(text)
            self.stdout.flush()


def _bind(opened: ExitStack, host: str, port: int, typed_room: str | None) -> list[socket.socket]:
    """A room gets a listener of its own, so that this machine's other networks get none."""
    with _cannot_listen(host, port):
        listeners = [opened.enter_context(system.bind(host, port))]
    if typed_room is not None:
        address, (bound, port, *_) = room.address_for(typed_room), listeners[0].getsockname()
        room.move_site_to(address, port)
        if bound not in (str(address), "0.0.0.0"):
            with _cannot_listen(str(address), port):
                listeners.append(opened.enter_context(system.bind(str(address), port)))
    return listeners


def _has_colour(options: dict[str, Any]) -> bool:
    is_able = supports_color() and os.environ.get("TERM") != "dumb"
    return bool(options["force_color"] or (is_able and not options["no_color"]))


def _cannot_listen(host: str, port: int) -> AbstractContextManager[None]:
    return _refusing(f"Cannot listen on {host} port {port}")


@contextmanager
def _refusing(problem: str) -> Iterator[None]:
    try:
        yield
    except (OSError, OverflowError) as error:
        raise CommandError(f"{problem}: {error}") from None


def _serve_metrics(host: str, port: int) -> None:
    """On a port of their own, so that no proxy rule is needed to keep them private."""
    REGISTRY.register(HealthCollector())
    with _refusing(f"Cannot serve metrics on {host} port {port}"):
        # On Windows, the library's own server would take a port that is in use.
        system.bind(host, port).close()
        start_http_server(port, host)


def _local_url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://{host if host == '127.0.0.1' else 'localhost'}:{port}"


def _this_program() -> str:
    program = sys.argv[0]
    return system.command_line([sys.executable, program] if program.endswith(".py") else [program])
