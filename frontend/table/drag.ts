import { type Box, CARD_HEIGHT, type PileId } from "./layout";
import type { Sprite } from "./sprites";
import type { Table } from "./table";

/** A press that travels less than this many pixels is a tap. */
const TAP_DISTANCE = 8;
/** The share of a card that must lie over a pile to be dropped on it. */
const MIN_OVERLAP = 0.2;

export interface Dragged {
  count: number;
  targets: PileId[];
}

interface Handler {
  /** What a drag from this point would carry, if anything. */
  lift(from: number, clientY: number): Dragged | null;
  /** `pile` is null when the drag was cancelled or missed every pile. It need not be a target. */
  drop(pile: PileId | null): void;
}

interface Gesture {
  press: PointerEvent;
  from: number;
  dragged?: Dragged;
  sprites: Sprite[];
}

function overlap(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return (Math.max(0, width) * Math.max(0, height)) / (a.width * a.height);
}

/** Dragging by mouse, pen or finger alike. */
export class Drag {
  private gesture?: Gesture;
  private wasDrag = false;

  constructor(
    private readonly table: Table,
    private readonly handler: Handler,
  ) {
    const { root } = table;
    const samePointer =
      (act: (event: PointerEvent, gesture: Gesture) => void) => (event: PointerEvent) => {
        if (event.pointerId === this.gesture?.press.pointerId) act(event, this.gesture);
      };
    root.addEventListener("pointerdown", (event) => this.start(event));
    addEventListener(
      "pointermove",
      samePointer((event, gesture) => this.move(event, gesture)),
    );
    addEventListener(
      "pointerup",
      samePointer((event, gesture) => this.end(this.targetOf(event, gesture))),
    );
    addEventListener(
      "pointercancel",
      samePointer(() => this.cancel()),
    );
    addEventListener("blur", () => this.cancel());
    // The browser follows a drag with a click, which is not a tap. A key's click has no detail.
    const stopClick = (event: MouseEvent) =>
      this.wasDrag && event.detail && event.stopPropagation();
    root.addEventListener("click", stopClick, { capture: true });
  }

  cancel(): void {
    this.end(null);
  }

  private start(press: PointerEvent): void {
    this.cancel();
    this.wasDrag = false;
    const from = this.table.pileAt(press.target);
    if (typeof from === "number" && press.button === 0) this.gesture = { press, from, sprites: [] };
  }

  private move(event: PointerEvent, gesture: Gesture): void {
    const x = event.pageX - gesture.press.pageX;
    const y = event.pageY - gesture.press.pageY;
    if (!gesture.dragged) {
      const dragged =
        Math.hypot(x, y) > TAP_DISTANCE && this.handler.lift(gesture.from, gesture.press.clientY);
      if (!dragged) return;
      this.wasDrag = true;
      gesture.dragged = dragged;
      gesture.sprites = this.table.sprites.top(gesture.from, dragged.count);
    }
    for (const { element } of gesture.sprites) {
      element.classList.add("held");
      element.style.translate = `${x}px ${y}px`;
    }
  }

  private end(pile: PileId | null): void {
    const { gesture } = this;
    this.gesture = undefined;
    if (!gesture?.dragged) return;
    for (const sprite of gesture.sprites) sprite.release();
    this.handler.drop(pile);
  }

  private targetOf(event: PointerEvent, { press, from, dragged }: Gesture): PileId | null {
    const spot = dragged && this.table.layout.piles.get(from)?.spots.at(-dragged.count);
    if (!spot) return null;
    const width = this.table.layout.card;
    const card = {
      x: spot.x + event.pageX - press.pageX,
      y: spot.y + event.pageY - press.pageY,
      width,
      height: width * CARD_HEIGHT,
    };
    const share = (pile: PileId) => overlap(card, this.dropArea(pile));
    const bestOf = (piles: PileId[]) => {
      const [best = from] = [from, ...piles].sort((a, b) => share(b) - share(a));
      return best !== from && share(best) >= MIN_OVERLAP ? best : null;
    };
    return bestOf(dragged.targets) ?? bestOf([...this.table.piles.keys()]);
  }

  /** A column's reaches down to the table's edge, or to a pile that lies under it. */
  private dropArea(pile: PileId): Box {
    const box = this.table.box(pile);
    if (typeof pile !== "number") return box;
    const lane = { ...box, height: this.table.root.clientHeight - box.y };
    for (const { box: other } of this.table.layout.piles.values())
      if (other.y > box.y && overlap(lane, other)) lane.height = other.y - box.y;
    return lane;
  }
}
