"""Static files with hashed names, compressed. They are collected at start-up, not by a step."""

import re
from collections.abc import Callable, Collection
from copy import copy
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from cachetools import LRUCache
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from filelock import FileLock
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from apps.core import brand
from apps.core.server.asgi_middleware import Application, Message, Receive, Scope, Send, header

# What a newcomer waits for, under its hashed name.
FIRST_VISIT = re.compile(r"/bundle/(site|play)\.\w+\.\w+$")


def serve_static(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., Any]:
    """WhiteNoise's middleware, which looks through the folder only once in a process."""
    middleware = copy(_whitenoise())
    middleware.get_response = get_response
    return middleware  # type: ignore[no-any-return]


@cache
def _whitenoise() -> Any:
    collect_once()
    return WhiteNoiseMiddleware()


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def stored_name(self, name: str) -> str:
        collect_once()
        return str(super().stored_name(name))

    def create_compressor(self, **options: Any) -> Compressor:
        return _Compressor(**options)


class _Compressor(Compressor):  # type: ignore[misc]
    """Brotli takes long enough to delay a start, so most files get only gzip."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.gzip_only = Compressor(use_brotli=False, **options)

    def compress(self, path: str) -> Any:
        if FIRST_VISIT.search(Path(path).as_posix()):
            return super().compress(path)
        return self.gzip_only.compress(path)


def remember_static(application: Application, translated: Collection[str] = ()) -> Application:
    """A file with a hashed name never changes, so after the first time it needs no thread.

    Nor does a public reply at one of the `translated` paths, which differs only by language
    and brand.
    """
    replies: LRUCache[tuple[object, ...], list[Message]] = LRUCache(200)

    async def remembering(scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"]
        is_translated = path in translated
        is_asset = scope["method"] == "GET" and (
            is_translated or path.startswith(settings.STATIC_URL)
        )
        if not is_asset or any(name.startswith((b"if-", b"range")) for name, _ in scope["headers"]):
            return await application(scope, receive, send)
        variant = (scope["query_string"], get_language(), brand.current()) if is_translated else ()
        key = path, header(scope, b"accept-encoding"), *variant
        if key in replies:
            for message in replies[key]:
                await send(message)
            return None
        sent: list[Message] = []

        async def send_and_keep(message: Message) -> None:
            sent.append(message)
            await send(message)

        await application(scope, receive, send_and_keep)
        is_whole = sent and sent[0]["status"] == 200 and not sent[-1].get("more_body", True)
        lasting = b"public" if is_translated else b"immutable"
        if is_whole and _is_for_everyone(sent[0]["headers"], lasting):
            replies[key] = sent
        return None

    return remembering


def _is_for_everyone(headers: list[tuple[bytes, bytes]], lasting: bytes) -> bool:
    """Middleware may have read the caller's session, and added their cookies or their language."""
    named = {name.lower(): value for name, value in headers}
    is_personal = b"set-cookie" in named or b"Cookie" in named.get(b"vary", b"")
    return lasting in named.get(b"cache-control", b"") and not is_personal


def collect() -> None:
    """Earlier hashed files stay, for the pages that were open during an upgrade."""
    root = Path(settings.STATIC_ROOT)
    root.mkdir(exist_ok=True)
    collected, sources = root.with_name("static-digest"), digest_of_sources()
    with FileLock(root.with_suffix(".lock")):
        storage = staticfiles_storage
        manifest, _ = storage.load_manifest()  # type: ignore[attr-defined]
        if not (manifest and collected.exists() and collected.read_text() == sources):
            # Django compares times, and would keep a copy that is newer than a wheel's file.
            for name in manifest:
                storage.delete(name)
            call_command("collectstatic", interactive=False, verbosity=0)
            collected.write_text(sources)
        storage.hashed_files, _ = storage.load_manifest()  # type: ignore[attr-defined]


collect_once = cache(collect)


def digest_of_sources() -> str:
    files = [file for finder in finders.get_finders() for file in finder.list([])]
    digest = sha256()
    for name, storage in sorted(files, key=lambda file: file[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
