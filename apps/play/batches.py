"""A batch is the moves of one request. It applies whole or not at all."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from apps.core.refusals import IllegalMove, Malformed, TooLarge
from apps.core.web.bodies import parse_body
from apps.engine import errors
from apps.engine.games import GAMES
from apps.engine.playthrough import Playthrough
from apps.engine.position import DRAW, Move

MAX_BATCH = 200

_PEEK = _("A move that reveals a card must be the last of its batch.")


@dataclass(frozen=True, slots=True)
class Batch:
    seq: int
    moves: list[Move]

    @classmethod
    def parse(cls, body: bytes, game: str) -> Self:
        document = parse_body(body)
        seq, moves = document.get("seq"), document.get("moves")
        if not isinstance(moves, list) or not moves:
            raise Malformed(_('"moves" must list at least one move.'))
        if len(moves) > MAX_BATCH:
            raise TooLarge(_("A batch is at most %(most)d moves.") % {"most": MAX_BATCH})
        if type(seq) is not int:
            raise Malformed(_('"seq" must be a whole number: the length of the log that you saw.'))
        try:
            return cls(seq, [GAMES[game].check_notation(move) for move in moves])
        except errors.Malformed as error:
            raise Malformed(str(error)) from None

    def already_applied(self, log: list[Move]) -> bool:
        return self.seq >= 0 and log[self.seq : self.seq + len(self.moves)] == self.moves

    def apply(self, playthrough: Playthrough) -> Playthrough:
        """No move is judged against a card that the batch revealed: a refusal would be a peek."""
        *leading, last = self.moves
        guarded = not playthrough.practice
        if guarded and DRAW in leading and playthrough.position.stock:
            raise Malformed(_PEEK)
        for move in leading:
            hidden = playthrough.position.hidden
            playthrough = play_or_refuse(playthrough, move)
            if guarded and playthrough.position.hidden < hidden:
                raise Malformed(_PEEK)
        return play_or_refuse(playthrough, last)


def play_or_refuse(playthrough: Playthrough, move: Move) -> Playthrough:
    try:
        return playthrough.play(move)
    except errors.Malformed as error:
        raise Malformed(str(error)) from None
    except errors.IllegalMove as error:
        raise IllegalMove(str(error)) from None
