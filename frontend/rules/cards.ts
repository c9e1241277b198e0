/** Rank then suit: `TH` is the ten of hearts. */
export type Card = string;

/** Null is a card that the server has not shown. */
export type Face = Card | null;

export const RANKS = "A23456789TJQK";
export const SUITS = ["S", "H", "C", "D"] as const;
export type Suit = (typeof SUITS)[number];

export const PACK: Card[] = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export function rankOf(card: Card): number {
  return RANKS.indexOf(card.charAt(0)) + 1;
}

export function suitOf(card: Card): Suit {
  return card.charAt(1) as Suit;
}

export function cardOf(rank: number, suit: Suit): Card {
  return RANKS.charAt(rank - 1) + suit;
}
