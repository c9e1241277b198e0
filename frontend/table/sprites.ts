import { h } from "../lib/dom";
import { animate } from "../lib/motion";
import type { Face } from "../rules/cards";
import { CARD_HEIGHT, type Layout, type PileId, type Spot } from "./layout";

const FLIGHT = 280;
/** Cards that wait to be dealt lie under the stock, and cards in flight pass over everything. */
const LAYER = { stock: 60, flying: 100 };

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

  join(pile: PileId, depth: number, delay: number): void {
    const flies = this.pile !== undefined && this.pile !== pile;
    this.pile = pile;
    this.depth = depth;
    this.element.dataset.pile = String(pile);
    this.element.style.zIndex = String(depth + (pile === "stock" ? LAYER.stock : 1));
    this.element.style.setProperty("--depth", String(depth));
    if (flies) this.soar(delay);
  }

  /** Lets go of a dragged card. */
  release(): void {
    this.element.classList.remove("held");
    this.element.style.translate = "";
    this.soar(0);
  }

  turnTo(face: Face): void {
    if (face === this.face) return;
    this.face = face;
    if (face) Object.assign(this.card.dataset, { rank: face[0], suit: face[1] });
    else for (const name of ["rank", "suit"]) delete this.card.dataset[name];
    if (this.pile !== undefined)
      animate(this.card, { scale: ["0.1 1.06", "1 1"] }, { duration: 240 });
  }

  private soar(delay: number): void {
    const zIndex = LAYER.flying + this.depth;
    animate(this.element, { zIndex: [zIndex, zIndex] }, { duration: FLIGHT, delay });
  }
}

interface Berth {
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
    const berths = [...layout.piles].flatMap(([pile, { spots }]) =>
      spots.map((spot, depth) => ({ pile, depth, spot })),
    );
    let dealt = 0;
    const inDealingOrder = [...this.assign(berths)].sort(([a], [b]) => a.depth - b.depth);
    for (const [{ pile, depth, spot }, sprite] of inDealingOrder) {
      const delay = sprite.pile === "stock" && pile !== "stock" ? stagger * dealt++ : 0;
      if (spot.face !== undefined) sprite.turnTo(spot.face);
      sprite.join(pile, depth, delay);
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
      sprite.join("stock", depth, 0);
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
  private assign(berths: Berth[]): Map<Berth, Sprite> {
    const free = new Set(this.all);
    const assigned = new Map<Berth, Sprite>();
    const preferences: ((sprite: Sprite, berth: Berth) => boolean)[] = [
      (sprite, { spot }) => !!spot.face && sprite.face === spot.face,
      (sprite, { pile, depth }) => sprite.pile === pile && sprite.depth === depth,
      () => true,
    ];
    for (const suits of preferences) {
      for (const berth of berths.filter((berth) => !assigned.has(berth))) {
        const sprite = [...free].find((sprite) => suits(sprite, berth));
        if (!sprite) continue;
        assigned.set(berth, sprite);
        free.delete(sprite);
      }
    }
    return assigned;
  }
}
