import { h } from "../lib/dom";
import { animate } from "../lib/motion";
import type { Face } from "../rules/cards";
import { CARD_HEIGHT, type Layout, type PileId, type Spot } from "./layout";

const MOVE_TIME = 280;
/** Cards that wait to be dealt lie under the stock, and moving cards pass over everything. */
const LAYER = { stock: 60, moving: 100 };

/** One of the 52 cards on screen. CSS transitions carry it from spot to spot. */
export class Sprite {
  readonly card = h("span", { class: "card" }, h("span"));
  readonly element = h("div", { class: "sprite" }, this.card);
  face: Face = null;
  pile?: PileId;
  depth = 0;

  place({ x, y, turn = 0, scale = 1 }: Spot, width: number, delay = 0): void {
    const growth = ((scale - 1) * width) / 2;
    const { style } = this.element;
    style.transitionDelay = `${delay}ms`;
    style.transform = `translate(${x + growth}px, ${y + growth * CARD_HEIGHT}px) rotate(${turn}deg) scale(${scale})`;
  }

  joinPile(pile: PileId, depth: number, delay: number): void {
    const moves = this.pile !== undefined && this.pile !== pile;
    this.pile = pile;
    this.depth = depth;
    this.element.dataset.pile = String(pile);
    this.element.style.zIndex = String(depth + (pile === "stock" ? LAYER.stock : 1));
    this.element.style.setProperty("--depth", String(depth));
    if (moves) this.raiseWhileMoving(delay);
  }

  /** Lets go of a dragged card. */
  release(): void {
    this.element.classList.remove("held");
    this.element.style.translate = "";
    this.raiseWhileMoving(0);
  }

  turnTo(face: Face): void {
    if (face === this.face) return;
    this.face = face;
    if (face) Object.assign(this.card.dataset, { rank: face[0], suit: face[1] });
    else for (const name of ["rank", "suit"]) delete this.card.dataset[name];
    if (this.pile !== undefined)
      animate(this.card, { scale: ["0.1 1.06", "1 1"] }, { duration: 240 });
  }

  private raiseWhileMoving(delay: number): void {
    const zIndex = LAYER.moving + this.depth;
    animate(this.element, { zIndex: [zIndex, zIndex] }, { duration: MOVE_TIME, delay });
  }
}

interface Destination {
  pile: PileId;
  depth: number;
  spot: Spot;
}

/** Draws any layout. What moves, and what turns over, follows from comparing it with the last. */
export class Sprites {
  readonly all = Array.from({ length: 52 }, () => new Sprite());
  readonly element = h(
    "div",
    { class: "sprites", "aria-hidden": "true" },
    ...this.all.map((sprite) => sprite.element),
  );

  /** Cards that leave the stock together go `stagger` milliseconds apart. */
  draw(layout: Layout, stagger: number): void {
    const destinations = [...layout.piles].flatMap(([pile, { spots }]) =>
      spots.map((spot, depth) => ({ pile, depth, spot })),
    );
    let dealt = 0;
    const inDealingOrder = [...this.assign(destinations)].sort(([a], [b]) => a.depth - b.depth);
    for (const [{ pile, depth, spot }, sprite] of inDealingOrder) {
      const delay = sprite.pile === "stock" && pile !== "stock" ? stagger * dealt++ : 0;
      if (spot.face !== undefined) sprite.turnTo(spot.face);
      sprite.joinPile(pile, depth, delay);
      sprite.place(spot, layout.card, delay);
      // Fifty shadows on one spot would add up to a black rim.
      const next = layout.piles.get(pile)?.spots[depth + 2];
      const buried = next && next.x === spot.x && next.y === spot.y;
      sprite.element.classList.toggle("buried", Boolean(buried));
    }
  }

  /** Stacks every card face down on one spot, ready to be dealt. */
  gather(spot: Spot, width: number): void {
    this.element.classList.add("still");
    for (const [depth, sprite] of this.all.entries()) {
      sprite.pile = undefined;
      sprite.turnTo(null);
      sprite.joinPile("stock", depth, 0);
      sprite.place(spot, width);
    }
    this.element.getBoundingClientRect(); // The deal must start from here, so apply it now.
    this.element.classList.remove("still");
  }

  /** The last `count` cards of a pile. */
  top(pile: PileId, count = 1): Sprite[] {
    const sprites = this.all.filter((sprite) => sprite.pile === pile);
    return sprites.sort((a, b) => a.depth - b.depth).slice(-count);
  }

  /** A known card keeps its sprite. Otherwise a sprite stays where it is, or takes what is left. */
  private assign(destinations: Destination[]): Map<Destination, Sprite> {
    const free = new Set(this.all);
    const assigned = new Map<Destination, Sprite>();
    const preferences: ((sprite: Sprite, destination: Destination) => boolean)[] = [
      (sprite, { spot }) => !!spot.face && sprite.face === spot.face,
      (sprite, { pile, depth }) => sprite.pile === pile && sprite.depth === depth,
      () => true,
    ];
    for (const matches of preferences) {
      for (const destination of destinations.filter((destination) => !assigned.has(destination))) {
        const sprite = [...free].find((sprite) => matches(sprite, destination));
        if (!sprite) continue;
        assigned.set(destination, sprite);
        free.delete(sprite);
      }
    }
    return assigned;
  }
}
