"""How a page may put a release's figures differently. No figure may change its value."""

import re

# Each pattern, and what stands for it in both pages.
SAME = {
    r"\.00\b": "",
    r"(?<=Daily) #\d+": "",
    r"Voided": "Cancelled",
    r"No move left": "No moves left",
    r"(?<=Known deal) Its cards .*": "",
    r"^(\d+) \(best (\d+)\)$": r"\1 best \2",
    r"^(\d+) best \1$": r"\1",
    r"^0 best \d+$": "",  # That best has a label of its own.
}
# These tell of no game, and today's pages may leave them out.
NOTHING = re.compile(r"|0|–")
DAY_WITH_NO_RESULT = re.compile(r"\d+( no result| still to play)?")
CALENDAR = "Mon: "
# Left out where they would repeat another figure, as the one month of a new player does.
MAY_REPEAT = ("Month: ", "Score: ", "Longest streak", "Player: Player")


def comparable(old, new):
    """The figures of both pages, without the differences that are allowed."""
    old, new = _plain(old), _plain(new)
    for label in old:
        remaining, shown = iter(old[label]), new.setdefault(label, [])
        if label.startswith(MAY_REPEAT) and all(value in remaining for value in shown):
            old[label] = shown
    return old, new


def _plain(figures):
    return {
        label: [value for value in map(_reworded, values) if _tells_something(label, value)]
        for label, values in figures.items()
    }


def _reworded(value):
    for pattern, replacement in SAME.items():
        value = re.sub(pattern, replacement, value)
    return value


def _tells_something(label, value):
    is_empty_day = label.startswith(CALENDAR) and DAY_WITH_NO_RESULT.fullmatch(value)
    return not (is_empty_day or NOTHING.fullmatch(value))
