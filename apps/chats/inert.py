"""Makes typed text safe in any chat, whose markup we cannot know.

No escape works in all of them, so a sign that could act is swapped for one that looks like it.
"""

import regex

from apps.core.typed_text import runs_leftwards, tidied

# Joiners stay, away from ASCII, since emoji and some scripts are written with them.
_UNSEEN = regex.compile(
    r"(?![\s\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]|(?<![^ -~])[\u200c\u200d]+|[\u200c\u200d]+(?![^ -~])"
)
_ACTIVE = regex.compile(
    r"""
      [<>*~`$\[\]|\\]
    | @(?!\ )                                         # Mentions.
    | \#(?!\d+(?:\ |$))                               # Channels and tags, but not #12.
    | &(?=\#?\w+;) | (?<=@)&                          # Entities, but not R&D.
    | (?<![\p{L}\p{N}])_ | _(?![A-Za-z0-9])           # Emphasis, but not ana_b.
    | :(?!\ |$|(?<=\d:)\d\d(?:[ ),]|$))               # Emoji and schemes, but not 18:30.
    | (?<![\p{L}\p{N}])/                              # Commands.
    | \.(?=[\w-]{2}|\w\.) | (?<=\.\w)\.(?=\w)         # Hosts, but not v1.5.
    | [\u3002\uff0e\uff61](?=[A-Za-z])                # What browsers take for a dot.
    """,
    regex.VERBOSE,
)
_LOOKALIKES = {
    "<": "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
    ">": "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
    "*": "\N{ASTERISK OPERATOR}",
    "~": "\N{TILDE OPERATOR}",
    "`": "\N{LEFT SINGLE QUOTATION MARK}",
    "|": "\N{BROKEN BAR}",
    ":": "\N{RATIO}",
    "/": "\N{DIVISION SLASH}",
    **dict.fromkeys(".\u3002\uff0e\uff61", "\N{ONE DOT LEADER}"),
    # Their full-width forms.
    **{sign: chr(ord(sign) + 0xFEE0) for sign in "[]\\@$#&_"},
}


def inert(typed: str) -> str:
    """One line. It must not begin a line of a post, where a dash or a digit starts a list."""
    text = _ACTIVE.sub(lambda sign: _LOOKALIKES[sign[0]], tidied(_UNSEEN.sub("", typed)))
    return f"{text}\N{LEFT-TO-RIGHT MARK}" if runs_leftwards(text) else text
