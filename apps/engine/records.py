"""Records: the JSON Lines that `replay`, `solve` and `review` read, and that an export writes."""

import json
from dataclasses import dataclass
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


@dataclass(frozen=True, slots=True)
class Record:
    deck: Deck
    playthrough: Playthrough
    resigned: bool  # While a move was left, so that it was a choice.


def replay_record(line: str) -> Playthrough:
    return read_record(line).playthrough


def read_record(line: str) -> Record:
    try:
        fields = _parse(line)
        game, moves = _game_of(fields), _moves_of(fields)
        deck = _deck_of(fields, game)
    except Malformed as error:
        raise RefusedRecord(error) from None
    playthrough = Playthrough.start(game, deck, practice=True)
    for index, move in enumerate(moves):
        try:
            playthrough = playthrough.play(move)
        except RuleError as error:
            raise RefusedRecord(error, index) from None
    could_go_on = playthrough.position.status == "playing"
    return Record(deck, playthrough, could_go_on and _word(fields.get("ending")) == "resigned")


def _parse(line: str) -> dict[str, Any]:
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
    return record


def _word(value: object) -> str:
    return str(value).strip().lower()


def _game_of(record: dict[str, Any]) -> str:
    game = _word(record.get("game"))
    if game not in GAMES:
        *others, last = map(json.dumps, GAMES)
        message = gettext('"game" must be %(others)s or %(last)s.')
        raise Malformed(message % {"others": ", ".join(others), "last": last})
    return game


def _moves_of(record: dict[str, Any]) -> list[Any]:
    moves = record.get("moves")
    if not isinstance(moves, list | None):
        raise Malformed(gettext('"moves" must be a list, such as ["3", "d"].'))
    return moves or []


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
