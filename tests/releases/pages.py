"""Reads the figures off a page, whatever its markup."""

from collections import defaultdict
from html.parser import HTMLParser


def figures_of(html):
    """The values of each term and column. A column is named with its table's first heading."""
    reader = _Reader()
    reader.feed(html)
    return dict(reader.figures)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.figures = defaultdict(list)
        self.headings, self.row, self.text, self.term = [], [], "", ""
        self.note = None

    def handle_starttag(self, tag, attributes):
        if ("role", "note") in attributes:  # It explains a figure, and is not one.
            self.note = tag
        elif tag in ("th", "td", "dt", "dd"):
            self.text = ""
        elif tag == "tr":
            self.row = []
        elif tag == "img":
            self.text += dict(attributes).get("alt", "")

    def handle_data(self, data):
        if not self.note:
            self.text += data

    def handle_endtag(self, tag):
        if tag == self.note:
            self.note = None
        text = " ".join(self.text.split())
        if tag in ("th", "td"):
            self.row.append(text)
        elif tag == "thead":
            self.headings = self.row
        elif tag == "table":
            self.headings = []
        elif tag == "tr" and self.headings:
            for heading, cell in zip(self.headings, self.row, strict=False):
                self.figures[f"{self.headings[0]}: {heading}"].append(cell)
        elif tag == "dt":
            self.term = text
        elif tag == "dd":
            self.figures[self.term].append(text)
