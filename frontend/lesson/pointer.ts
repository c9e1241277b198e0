import { h } from "../lib/dom";
import { animate } from "../lib/motion";
import { CARD_HEIGHT } from "../table/layout";
import type { Marked, Table } from "../table/table";

const TIMING = { duration: 1_900, delay: 700, iterations: 2, easing: "ease-in-out" };

/** A ring that acts out a move, as a finger would make it. */
export class Pointer {
  private readonly ring = h("span", { class: "pointer", "aria-hidden": "true" });

  constructor(private readonly table: Table) {
    table.root.append(this.ring);
    // Its path is in pixels, and the player's own hand does better.
    addEventListener("resize", () => this.hide());
    table.root.addEventListener("pointerdown", () => this.hide());
  }

  /** Presses the first of these, and carries it to the last. */
  show(marks: Marked[]): void {
    this.hide();
    const points = marks.map((marked) => this.middleOf(marked));
    const [from, to] = [points[0], points.at(-1)];
    const frames = [
      { translate: from, opacity: 0, scale: 1.6 },
      { translate: from, opacity: 1, scale: 1, offset: 0.25 },
      { translate: to, opacity: 1, scale: 1, offset: 0.65 },
      { translate: to, opacity: 0, scale: 1.6, offset: 0.85 },
      { translate: to, opacity: 0 },
    ];
    if (from) animate(this.ring, frames, TIMING);
  }

  hide(): void {
    for (const animation of this.ring.getAnimations()) animation.cancel();
  }

  private middleOf({ pile, count = 1 }: Marked): string {
    const { card, piles } = this.table.layout;
    const spot = piles.get(pile)?.spots.at(-count);
    const { x, y } = spot ?? this.table.box(pile);
    const width = card * (spot?.scale ?? 1);
    // Only the top of a block's first card shows.
    const down = count > 1 ? 0.2 : CARD_HEIGHT * 0.6;
    return `${x + width / 2}px ${y + width * down}px`;
  }
}
