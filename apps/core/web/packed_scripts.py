"""Replies with a script that the server makes once, and so can compress as far as it will go."""

import gzip
from functools import lru_cache

import brotli
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers


def script_response(request: HttpRequest, script: str) -> HttpResponse:
    accepted = request.headers.get("Accept-Encoding", "").replace(",", " ").split()
    encoding = next((each for each in ("br", "gzip") if each in accepted), "")
    response = HttpResponse(_packed(script, encoding), "text/javascript; charset=utf-8")
    if encoding:
        response["Content-Encoding"] = encoding
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


@lru_cache(maxsize=200)
def _packed(script: str, encoding: str) -> bytes:
    match encoding:
        case "br":
            return bytes(brotli.compress(script.encode()))
        case "gzip":
            return gzip.compress(script.encode(), mtime=0)
    return script.encode()
