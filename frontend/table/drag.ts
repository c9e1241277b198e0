import { type Box, CARD_HEIGHT, type PileId } from "./layout";
import type { Sprite } from "./sprites";
import type { Table } from "./table";

/** A press that travels less than this many pixels is a tap. */
const SLOP = 8;
/** The share of a card that must lie over a pile to be dropped on it. */
const MIN_OVERLAP = 0.2;

export interface Load {
  count: number;
  targets: PileId[];
}

interface Handler {
  /** What a drag from this point would carry, if anything. */
  lift(from: number, clientY: number): Load | null;
  /** `pile` is null when the drag was cancelled or missed every target. */
  drop(pile: PileId | null): void;
}

interface Grip {
  press: PointerEvent;
  from: number;
  load?: Load;
  sprites: Sprite[];
}

function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return (Math.max(0, width) * Math.max(0, height)) / (a.width * a.height);
}

/** Dragging by mouse, pen or finger alike. */
export class Drag {
  private grip?: Grip;
  private dragged = false;

  constructor(
    private readonly table: Table,
    private readonly handler: Handler,
  ) {
    const { root } = table;
    const ours = (act: (event: PointerEvent, grip: Grip) => void) => (event: PointerEvent) => {
      if (event.pointerId === this.grip?.press.pointerId) act(event, this.grip);
    };
    root.addEventListener("pointerdown", (event) => this.start(event));
    addEventListener(
      "pointermove",
      ours((event, grip) => this.move(event, grip)),
    );
    addEventListener(
      "pointerup",
      ours((event, grip) => this.end(this.targetOf(event, grip))),
    );
    addEventListener(
      "pointercancel",
      ours(() => this.cancel()),
    );
    addEventListener("blur", () => this.cancel());
    // The browser follows a drag with a click, which is not a tap. A key's click has no detail.
    const swallow = (event: MouseEvent) => this.dragged && event.detail && event.stopPropagation();
    root.addEventListener("click", swallow, { capture: true });
  }

  cancel(): void {
    this.end(null);
  }

  private start(press: PointerEvent): void {
    this.cancel();
    this.dragged = false;
    const from = this.table.pileAt(press.target);
    if (typeof from === "number" && press.button === 0) this.grip = { press, from, sprites: [] };
  }

  private move(event: PointerEvent, grip: Grip): void {
    const x = event.pageX - grip.press.pageX;
    const y = event.pageY - grip.press.pageY;
    if (!grip.load) {
      const load = Math.hypot(x, y) > SLOP && this.handler.lift(grip.from, grip.press.clientY);
      if (!load) return;
      this.dragged = true;
      grip.load = load;
      grip.sprites = this.table.sprites.top(grip.from, load.count);
    }
    for (const { element } of grip.sprites) {
      element.classList.add("held");
      element.style.translate = `${x}px ${y}px`;
    }
  }

  private end(pile: PileId | null): void {
    const { grip } = this;
    this.grip = undefined;
    if (!grip?.load) return;
    for (const sprite of grip.sprites) sprite.release();
    this.handler.drop(pile);
  }

  private targetOf(event: PointerEvent, { press, from, load }: Grip): PileId | null {
    const spot = load && this.table.layout.piles.get(from)?.spots.at(-load.count);
    if (!spot) return null;
    const width = this.table.layout.card;
    const card = {
      x: spot.x + event.pageX - press.pageX,
      y: spot.y + event.pageY - press.pageY,
      width,
      height: width * CARD_HEIGHT,
    };
    const share = (pile: PileId) => {
      const box = this.table.box(pile);
      // A column takes a drop anywhere between its top and the table's edge.
      const height = typeof pile === "number" ? this.table.root.clientHeight - box.y : box.height;
      return overlap(card, { ...box, height });
    };
    const [best = from] = [from, ...load.targets].sort((a, b) => share(b) - share(a));
    return best !== from && share(best) >= MIN_OVERLAP ? best : null;
  }
}
