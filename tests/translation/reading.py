"""Finds the English that the pseudo-language has not put in brackets.

Tests write users' own text in Greek, so only Latin letters can be missed text.
"""

import re
from html.parser import HTMLParser

SAME_IN_EVERY_LANGUAGE = re.compile(
    "|".join(
        [
            r"Daily Summit",
            r"Randy Rasa",
            r"\bUTC\b",
            r"https?://[\w./:-]+|[\w.]+@example\.com|testserver",
            r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            r"\b[2-9TJQKA][CDHS]\b",  # A card, in notation.
        ]
    )
)
READ_OR_HEARD = {
    *("alt", "title", "placeholder", "label", "data-confirm", "data-heading"),
    *("aria-label", "aria-description", "aria-roledescription", "aria-valuetext"),
}
CODE = {"script", "style", "code", "pre"}
# The letter on a key, the names that Django gives the admin's icons, and a language's own name.
NEVER_TRANSLATED = re.compile(
    r'<kbd>[A-Z]</kbd>|<img src="/static/admin/[^>]*>|<button form="language-form".*?</button>'
    r'|<option value="(en|es|de|fr|qps)".*?</option>'
)


def unmarked_in_text(text):
    """Outside ⟦ ⟧, and in the ⟪ ⟫ that hold what was put into a message."""
    missed, brackets = [], []
    for piece in re.split("([⟦⟧⟪⟫])", text):
        if piece in ("⟦", "⟪"):
            brackets.append(piece)
        elif piece in ("⟧", "⟫"):
            brackets = brackets[:-1]
        elif brackets[-1:] != ["⟦"]:
            lines = SAME_IN_EVERY_LANGUAGE.sub("", piece).splitlines()
            missed += [line.strip() for line in lines if re.search("[A-Za-z]", line)]
    return missed


def unmarked_in_html(html):
    reader = _Reader()
    reader.feed(NEVER_TRANSLATED.sub("", html))
    reader.close()
    return [missed for text in [reader.text, *reader.labels] for missed in unmarked_in_text(text)]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.text, self.labels, self.in_code = "", [], 0

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        names = set(READ_OR_HEARD)
        if tag == "input" and given.get("type") in ("submit", "button"):
            names.add("value")
        if tag == "meta" and given.get("name") == "description":
            names.add("content")
        self.labels += [given[name] or "" for name in names & given.keys()]
        self.in_code += tag in CODE
        self.text += "\n"

    def handle_endtag(self, tag):
        self.in_code -= tag in CODE
        self.text += "\n"

    def handle_data(self, data):
        if not self.in_code:
            self.text += data
