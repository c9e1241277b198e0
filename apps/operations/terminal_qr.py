"""A QR code for a terminal."""

from itertools import zip_longest

# Of the 256 colours, these two are left alone by themes, so the code is never inverted.
BLACK, WHITE = 16, 231
RESET = "\x1b[0m"
# By whether the upper and the lower square are dark.
BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
# One less than the standard's, so that an invitation drawn in spaces fits 80 columns.
BORDER = 3


def draw(link: str, *, encoding: str, has_colour: bool) -> list[str]:
    """Its lines. There are none for a terminal that has neither blocks nor colours."""
    import segno

    rows = [tuple(row) for row in segno.make_qr(link, error="L").matrix_iter(border=BORDER)]
    if not _has_blocks(encoding):
        return [_in_spaces(row) for row in rows] if has_colour else []
    lines = [
        "".join(BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    ]
    ink = f"\x1b[38;5;{BLACK};48;5;{WHITE}m"
    return [ink + line + RESET for line in lines] if has_colour else lines


def _in_spaces(row: tuple[int, ...]) -> str:
    return "".join(f"\x1b[48;5;{BLACK if dark else WHITE}m  " for dark in row) + RESET


def _has_blocks(encoding: str) -> bool:
    try:
        "".join(BLOCKS.values()).encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
