import { h } from "../lib/dom";
import { animate } from "../lib/motion";
import { SUITS, type Suit, suitOf } from "../rules/cards";
import { legalMoves } from "../rules/index";
import { FOUNDATION, readShift } from "../rules/sunflower";
import { column, DRAW, type Game, type Move, type View } from "../rules/view";
import { arrange, type Box, type Layout, type PileId, type Size, type Slots } from "./layout";
import { pileName, stockNote } from "./speech";
import { Sprites } from "./sprites";
import { trophy } from "./trophy";

/** Classes that the stylesheet draws on cards and on empty piles. */
type Mark = "fits" | "selected" | "target" | "hinted" | "prompted";

export interface Marked {
  pile: PileId;
  count?: number;
}

/** A deal with every card face down, to look at before the real one starts. */
export function faceDown(game: Game): View {
  const columns = (length: number) => Array.from({ length: 7 }, () => Array(length).fill(null));
  const start = { score: 0, status: "playing" } as const;
  return game === "summit"
    ? { ...start, game, columns: columns(5), stock: 16, open: null, run: 0 }
    : { ...start, game, columns: columns(4), stock: 24, foundations: { C: 0, D: 0, H: 0, S: 0 } };
}

/** Draws views. It knows nothing of the network, and leaves input to the controls. */
export class Table {
  readonly sprites = new Sprites();
  /** Piles keep their elements for good, so focus survives every redraw. */
  readonly piles = new Map<PileId, HTMLElement>();
  layout: Layout;
  private size: Size;
  private slots: Slots = [null, null, null, null];
  private celebrating = false;

  constructor(
    readonly root: HTMLElement,
    public view: View,
    playable: boolean,
  ) {
    this.size = this.measure();
    this.layout = arrange(view, this.size, this.slots);
    for (const id of this.layout.piles.keys()) {
      const attributes = { class: "pile", "data-pile": id };
      const pile = playable
        ? h("button", { ...attributes, type: "button" })
        : h("div", { ...attributes, role: "img" });
      this.piles.set(id, pile);
    }
    root.append(...this.piles.values(), this.sprites.element);
    this.seatFoundations();
    this.draw(0);
    new ResizeObserver(() => {
      const { width, height } = this.measure();
      if (width === this.size.width && height === this.size.height) return;
      this.size = { width, height };
      this.draw(0);
    }).observe(root);
  }

  show(view: View, stagger = 30): void {
    this.view = view;
    this.mark("hinted", []);
    this.celebrating &&= view.status === "won";
    this.seatFoundations();
    this.draw(stagger);
  }

  /** Shows a new game by dealing it from the stock. */
  deal(view: View): void {
    this.slots = [null, null, null, null];
    const source = arrange(view, this.size, this.slots).piles.get("stock")?.spots.at(-1);
    if (source) this.sprites.gather(source, this.layout.card);
    this.show(view, 11);
  }

  celebrate(): void {
    this.celebrating = true;
    this.draw(0);
  }

  /** Puts a mark on the last cards of these piles, and takes it off all others. */
  mark(mark: Mark, marked: Marked[]): void {
    for (const element of this.root.querySelectorAll(`.${mark}`)) element.classList.remove(mark);
    for (const { pile, count } of marked) {
      this.piles.get(pile)?.classList.add(mark);
      for (const { card } of this.sprites.top(pile, count)) card.classList.add(mark);
    }
  }

  /** Points out a move: where it starts and, in Mount Sunflower, where it lands. */
  suggest(move: Move): void {
    if (move === DRAW) this.mark("hinted", [{ pile: "stock" }]);
    else if (this.view.game === "summit") this.mark("hinted", [{ pile: Number(move) }]);
    else {
      const { from, to, count } = readShift(move);
      const [target] = to === FOUNDATION ? this.foundationsFor(from) : [to];
      this.mark("hinted", [{ pile: from, count }, ...(target ? [{ pile: target }] : [])]);
    }
  }

  shake(pile: PileId): void {
    for (const { card } of this.sprites.top(pile)) {
      animate(card, { rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] }, { duration: 360 });
    }
  }

  /** The slots that could take a column's exposed card: its suit's, or for an ace any free one. */
  foundationsFor(from: number): PileId[] {
    const card = column(this.view, from).at(-1);
    const suit = card && this.slots.includes(suitOf(card)) ? suitOf(card) : null;
    return this.slots.flatMap((seated, slot) =>
      seated === suit ? (`foundation-${slot}` as const) : [],
    );
  }

  /** Keeps a free slot for the suit of the ace that is about to arrive. */
  reserve(pile: PileId, suit: Suit): void {
    const slot = Number(String(pile).at(-1));
    if (!this.slots.includes(suit)) this.slots[slot] ??= suit;
  }

  box(pile: PileId): Box {
    return this.layout.piles.get(pile)?.box ?? { x: 0, y: 0, width: 0, height: 0 };
  }

  pileAt(target: EventTarget | null): PileId | undefined {
    return [...this.piles].find(([, element]) => element === target)?.[0];
  }

  /** How many cards of a column lie at or below a height in the window. */
  countFrom(pile: number, clientY: number): number {
    const y = clientY - this.root.getBoundingClientRect().top;
    return (
      1 +
      (this.layout.piles
        .get(pile)
        ?.spots.slice(1)
        .filter((spot) => spot.y > y).length ?? 0)
    );
  }

  focus(): void {
    this.root.focus({ preventScroll: true });
  }

  private measure(): Size {
    return { width: this.root.clientWidth, height: this.root.clientHeight };
  }

  private seatFoundations(): void {
    if (this.view.game !== "sunflower") return;
    const { foundations } = this.view;
    this.slots = this.slots.map((suit) => (suit && foundations[suit] ? suit : null));
    for (const suit of SUITS) {
      if (foundations[suit] && !this.slots.includes(suit))
        this.slots[this.slots.indexOf(null)] = suit;
    }
  }

  private draw(stagger: number): void {
    const { view, root } = this;
    this.layout = arrange(view, this.size, this.slots);
    root.style.setProperty("--card-width", `${this.layout.card}px`);
    root.style.setProperty("--index", String(this.layout.index));
    root.style.setProperty("--clearing", `${this.box("stock").y - 6}px`);
    root.classList.toggle("celebrating", this.celebrating);

    for (const [id, pile] of this.layout.piles) {
      const element = this.piles.get(id) as HTMLElement;
      const { x, y, width, height } = pile.box;
      Object.assign(element.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
      });
      element.setAttribute("aria-label", pileName(view, id, pile));
      element.classList.toggle("vacant", pile.spots.length === 0);
      if (id === "stock") element.dataset.note = stockNote(view);
      else if (typeof id === "number") element.dataset.note = String(id);
    }
    this.sprites.draw(this.layout, stagger);
    if (this.celebrating) trophy(this.sprites.all, view.game, this.size, this.layout.card);

    const plays = view.game === "summit" ? legalMoves(view).filter((move) => move !== DRAW) : [];
    this.mark(
      "fits",
      plays.map((move) => ({ pile: Number(move) })),
    );
  }
}
