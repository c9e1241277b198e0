/** After a win, the whole pack flies into the shape of the game's emblem. */

import type { Game } from "../rules/view";
import { CARD_HEIGHT, type Size } from "./layout";
import type { Sprite } from "./sprites";

/** A card's centre, from -1 to 1 on both axes, and its turn in degrees. */
type Pose = [x: number, y: number, turn: number];

/** A large peak of 36 cards, flanked by two small ones. */
function range(n: number): Pose {
  const [first, middle, top] = n < 10 ? [0, -0.8, 4] : n < 16 ? [10, 0.85, 5] : [16, 0, 0];
  const row = Math.floor((Math.sqrt(8 * (n - first) + 1) - 1) / 2);
  const place = n - first - (row * (row + 1)) / 2;
  return [middle + (place - row / 2) * 0.2, (top + row) / 3.5 - 1, 0];
}

/** Two rings of petals. */
function flower(n: number): Pose {
  const [petals, radius] = n < 32 ? [32, 1] : [20, 0.6];
  const angle = (2 * Math.PI * n) / petals;
  return [radius * Math.sin(angle), -radius * Math.cos(angle), (360 * (n % petals)) / petals];
}

export function trophy(sprites: Sprite[], game: Game, size: Size, card: number): void {
  const across = size.width / 2 - card * 0.65;
  const down = Math.min(across, size.height / 2 - card * 0.65);
  const inPileOrder = sprites.toSorted((a, b) => a.depth - b.depth);
  for (const [n, sprite] of inPileOrder.entries()) {
    const [x, y, turn] = game === "summit" ? range(n) : flower(n);
    const spot = {
      face: sprite.face,
      x: (size.width - card) / 2 + x * (game === "summit" ? across * 0.9 : down),
      y: (size.height - card * CARD_HEIGHT) / 2 + y * down,
      turn,
      scale: 0.8,
    };
    // Summit's buried cards are not in the view, so its mountains are built of backs.
    if (game === "summit") sprite.turnTo(null);
    sprite.element.style.zIndex = String(n + 1);
    sprite.element.classList.remove("buried");
    sprite.place(spot, card, 150 + 8 * (sprites.length - n));
  }
}
