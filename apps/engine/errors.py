from typing import ClassVar


class RuleError(ValueError):
    """Input that the rules refuse. The message is written for the player."""

    code: ClassVar[str]


class Malformed(RuleError):
    """Text that is not a card, a deck, a record or a move."""

    code = "malformed"


class IllegalMove(RuleError):
    """A well-written move that the position does not allow."""

    code = "illegal_move"


def quoted(text: str) -> str:
    """Someone's input, short and printable enough to repeat in a message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
