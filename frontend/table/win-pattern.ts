/** After a win, the whole pack moves into a picture that the game chooses. */

import { CARD_HEIGHT, type Size } from "./layout";
import type { Sprite } from "./sprites";

/** A card's centre, from -1 to 1 on both axes, and its turn in degrees. */
export type Pose = [x: number, y: number, turn: number];

export interface WinPattern {
  /** For each card, from 0 to 51. */
  pose(n: number): Pose;
  /** Whether it stretches to the table's width. Otherwise it is as wide as it is high. */
  wide: boolean;
  faceDown: boolean;
}

export function showWinPattern(
  sprites: Sprite[],
  pattern: WinPattern,
  size: Size,
  card: number,
): void {
  const across = size.width / 2 - card * 0.65;
  const down = Math.min(across, size.height / 2 - card * 0.65);
  const inPileOrder = sprites.toSorted((a, b) => a.depth - b.depth);
  for (const [n, sprite] of inPileOrder.entries()) {
    const [x, y, turn] = pattern.pose(n);
    const spot = {
      face: sprite.face,
      x: (size.width - card) / 2 + x * (pattern.wide ? across : down),
      y: (size.height - card * CARD_HEIGHT) / 2 + y * down,
      turn,
      scale: 0.8,
    };
    if (pattern.faceDown) sprite.turnTo(null);
    sprite.element.style.zIndex = String(n + 1);
    sprite.element.classList.remove("buried");
    sprite.place(spot, card, 150 + 8 * (sprites.length - n));
  }
}
