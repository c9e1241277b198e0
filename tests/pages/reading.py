"""Reads a response as a person would."""

import re
from html import unescape

from django.utils.html import strip_tags


def words(response):
    assert response.status_code == 200
    return words_of(response.text)


def words_of(html):
    spaced = re.sub(r"</(td|th|dt|dd)>", " ", html)
    return " ".join(unescape(strip_tags(spaced)).split())


def links(response):
    return [unescape(href) for href in re.findall(r'href="([^"]*)"', response.text)]
