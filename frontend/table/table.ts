import type { Game } from "../games/game";
import { h } from "../lib/dom";
import { formatNumber } from "../lib/i18n";
import { animate } from "../lib/motion";
import type { Move, View } from "../rules/view";
import type { Box, Layout, PileId, Room } from "./layout";
import { Sprites } from "./sprites";
import { showWinPattern } from "./win-pattern";

/** Classes that the stylesheet draws on cards and on empty piles. */
type Mark = "fits" | "selected" | "target" | "hinted" | "prompted";

export interface Marked {
  pile: PileId;
  count?: number;
}

/** Draws views. It knows nothing of the network, and leaves input to the controls. */
export class Table<V extends View = View> {
  readonly sprites = new Sprites();
  /** Piles keep their elements for ever, so focus survives every redraw. */
  readonly piles = new Map<PileId, HTMLElement>();
  layout: Layout;
  /** Where the player has put the card of the move that is shown next. */
  chosenPile?: PileId;
  private room: Room;
  private celebrating = false;

  constructor(
    readonly root: HTMLElement,
    readonly game: Game<V>,
    public view: V,
    playable: boolean,
  ) {
    this.room = this.measure();
    this.layout = game.layout.arrange(view, this.room);
    for (const id of this.layout.piles.keys()) {
      const attributes = { class: "pile", "data-pile": id };
      const pile = playable
        ? h("button", { ...attributes, type: "button" })
        : h("div", { ...attributes, role: "img" });
      this.piles.set(id, pile);
    }
    root.append(...this.piles.values(), this.sprites.element);
    this.draw(0);
    const refit = () => {
      const room = this.measure();
      // A table that is out of sight has no size.
      if (!room.width || JSON.stringify(room) === JSON.stringify(this.room)) return;
      this.room = room;
      this.draw(0);
    };
    new ResizeObserver(refit).observe(root);
    new MutationObserver(refit).observe(document.documentElement, {
      attributeFilter: ["data-hand"],
    });
  }

  show(view: V, stagger = 30): void {
    this.view = view;
    this.mark("hinted", []);
    this.celebrating &&= view.status === "won";
    this.draw(stagger);
  }

  /** Shows a new game by dealing it from the stock. */
  deal(view: V): void {
    const source = this.game.layout.arrange(view, this.room).piles.get("stock")?.spots.at(-1);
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

  suggest(move: Move): void {
    this.mark("hinted", this.game.layout.marksFor(this.view, move, this.layout));
  }

  shake(pile: PileId): void {
    for (const { card } of this.sprites.top(pile)) {
      animate(card, { rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] }, { duration: 360 });
    }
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

  private measure(): Room {
    const leftHanded = document.documentElement.dataset.hand === "left";
    return { width: this.root.clientWidth, height: this.root.clientHeight, leftHanded };
  }

  private draw(stagger: number): void {
    const { game, view, root } = this;
    this.layout = game.layout.arrange(view, this.room, this.layout, this.chosenPile);
    this.chosenPile = undefined;
    root.style.setProperty("--card-width", `${this.layout.card}px`);
    root.style.setProperty("--index", String(this.layout.index));
    root.style.setProperty("--pitch", `${this.layout.pitch}px`);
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
      element.setAttribute("aria-label", game.speech.pileLabel(view, id, pile));
      element.classList.toggle("vacant", pile.spots.length === 0);
      if (id === "stock") element.dataset.note = game.speech.stockNote(view);
      else if (typeof id === "number") element.dataset.note = formatNumber(id);
    }
    this.sprites.draw(this.layout, stagger);
    if (this.celebrating)
      showWinPattern(this.sprites.all, game.layout.winPattern, this.room, this.layout.card);

    this.mark(
      "fits",
      game.layout.fitting(view).map((pile) => ({ pile })),
    );
  }
}
