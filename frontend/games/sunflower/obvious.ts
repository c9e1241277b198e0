/** The move that one tap makes. It looks only at the cards that the player can see. */

import { type Card, rankOf, suitOf } from "../../rules/cards";
import { column } from "../../rules/view";
import { blockOf, FOUNDATION, type SunflowerView, type Transfer, transfersFrom } from "./rules";

/** `tapped` counts from the column's end. There is no move if the player has a choice to make. */
export function obviousTransfer(
  view: SunflowerView,
  from: number,
  tapped: number,
): Transfer | undefined {
  const cards = column(view, from);
  const block = blockOf(cards);
  const transfers = transfersFrom(view, from);
  const home = transfers.find(({ to }) => to === FOUNDATION);
  if (home && tapped === 1) return home;
  // Either end of a block stands for all of it. A tap in between means to split it.
  if (!block.length || (tapped !== 1 && tapped !== block.length)) return;

  const head = block[0] as Card;
  const landing = ({ to }: Transfer) => column(view, to as number).at(-1);
  const moves = transfers.filter((move) => move !== home && move.count === block.length);
  const ontoCards = moves.filter(landing);
  const inSuit = ontoCards.find((move) => suitOf(landing(move) as Card) === suitOf(head));
  if (inSuit) return inSuit;

  const under = cards.at(-block.length - 1);
  const onlyShuffles =
    under &&
    rankOf(under) === rankOf(head) + 1 &&
    rankOf(under) !== view.foundations[suitOf(under)] + 1;
  if (onlyShuffles || ontoCards.length > 1) return;
  // The last deal covers the columns on the left, so those are the ones to keep empty.
  return ontoCards[0] ?? (under === undefined ? undefined : moves.at(-1));
}
