"""What has gone or changed since a release. Additions are no break."""

from tests.releases.wording import comparable


def _keeps_all(old, new):
    return set(old) <= set(new)


# How the value under such a key may change. Under any other, it must stay the same.
MAY_CHANGE = {
    "(includes)": _keeps_all,
    "(demands)": lambda old, new: set(new) <= set(old),
    "(in order)": lambda old, new: new[: len(old)] == old,
    # For these three, None means that anything is accepted.
    "(accepts)": lambda old, new: new is None or (old is not None and _keeps_all(old, new)),
    "(at most)": lambda old, new: new is None or (old is not None and new >= old),
    "(at least)": lambda old, new: new is None or (old is not None and new <= old),
    # A client keeps the board with the highest version, so it must never fall.
    "version": lambda old, new: type(new) is int and new >= old,
    # Its heading and its address are wording. The result, the rank and the streak are not.
    "share": lambda old, new: _keeps_all(old.splitlines()[1:-1], new.splitlines()),
}


def breaks(old, new, path=()):
    """A line for each break between two JSON values."""
    if path and path[-1] in MAY_CHANGE:
        is_kept = MAY_CHANGE[path[-1]](old, new)
    elif isinstance(old, dict) and isinstance(new, dict):
        if old.get("type") == "text/html" and "body" in old and "body" in new:
            then, now = comparable(old["body"], new["body"])
            old, new = old | {"body": then}, new | {"body": now}
        return [line for key in old for line in _breaks_at(key, old, new, path)]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return [line for index, pair in pairs for line in breaks(*pair, (*path, index))]
    else:
        is_kept = type(old) is type(new) and old == new
    return [] if is_kept else [f"{_place(path)} was {old!r}, and is {new!r}"]


def _breaks_at(key, old, new, path):
    if key in new:
        return breaks(old[key], new[key], (*path, key))
    return [f"{_place((*path, key))} has gone"]


def _place(path):
    return " > ".join(map(str, path))
