"""Records: the JSON Lines that `replay` and `solve` read, and that an export writes."""

import json
from typing import Any

from apps.engine.decks import Deck, parse_deck, shuffled
from apps.engine.errors import Malformed, RuleError
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.engine.translation import gettext, ngettext

MAX_RECORD_TEXT = 100_000


class RefusedRecord(Exception):
    """A bad record, or with `error_at`, the first refused move of a good one."""

    def __init__(self, error: RuleError, error_at: int | None = None) -> None:
        super().__init__(error)
        self.answer = {"error_at": error_at, "code": error.code, "message": str(error)}


def replay_record(line: str) -> Playthrough:
    try:
        playthrough, moves = _parse(line)
    except Malformed as error:
        raise RefusedRecord(error) from None
    for index, move in enumerate(moves):
        try:
            playthrough = playthrough.play(move)
        except RuleError as error:
            raise RefusedRecord(error, index) from None
    return playthrough


def _parse(line: str) -> tuple[Playthrough, list[Any]]:
    if len(line) > MAX_RECORD_TEXT:
        message = ngettext(
            "A record is at most %(limit)s character.",
            "A record is at most %(limit)s characters.",
            MAX_RECORD_TEXT,
        )
        raise Malformed(message % {"limit": f"{MAX_RECORD_TEXT:,}"})
    try:
        # Files joined end to end keep the byte order mark of each.
        record = json.loads(line.lstrip("\ufeff").strip())
    except (ValueError, RecursionError) as error:
        # A line is parsed alone, so the parser's own line number would always be 1.
        cause = str(error).replace("line 1 ", "")
        message = gettext("Each line must be one JSON object. %(cause)s.")
        raise Malformed(message % {"cause": cause}) from None
    if not isinstance(record, dict):
        raise Malformed(gettext("Each line must be one JSON object."))

    game = str(record.get("game")).strip().lower()
    if game not in GAMES:
        *others, last = map(json.dumps, GAMES)
        message = gettext('"game" must be %(others)s or %(last)s.')
        raise Malformed(message % {"others": ", ".join(others), "last": last})
    moves = record.get("moves")
    if not isinstance(moves, list | None):
        raise Malformed(gettext('"moves" must be a list, such as ["3", "d"].'))
    return Playthrough.start(game, _deck_of(record, game), practice=True), moves or []


def _deck_of(record: dict[str, Any], game: str) -> Deck:
    match record.get("deck"), record.get("seed"):
        case str(deck), _:
            return parse_deck(deck)
        case None, str(seed):
            return shuffled(game, seed)
        case None, None:
            raise Malformed(gettext('A record needs a "deck" or a "seed".'))
        case None, _:
            raise Malformed(gettext('"seed" must be text in quotes.'))
        case _:
            raise Malformed(gettext('"deck" must be one text of 52 cards, such as "7S JC TC …".'))
