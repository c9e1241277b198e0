/** Rank then suit: `TH` is the ten of hearts. */
export type Card = string;

/** Null is a card that the server has not shown. */
export type Face = Card | null;

export const RANKS = "A23456789TJQK";
export const SUITS = ["S", "H", "C", "D"] as const;
export type Suit = (typeof SUITS)[number];

const RANK_NAMES: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export function rankOf(card: Card): number {
  return RANKS.indexOf(card.charAt(0)) + 1;
}

export function suitOf(card: Card): Suit {
  return card.charAt(1) as Suit;
}

export function cardOf(rank: number, suit: Suit): Card {
  return RANKS.charAt(rank - 1) + suit;
}

export function nameOf(face: Face | undefined): string {
  if (!face) return "face-down card";
  return `${RANK_NAMES[face.charAt(0)] ?? face.charAt(0)} of ${SUIT_NAMES[suitOf(face)]}`;
}
