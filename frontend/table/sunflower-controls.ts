import { capital } from "../lib/words";
import { type Card, nameOf, suitOf } from "../rules/cards";
import { blockOf, FOUNDATION, type Shift, shiftsFrom, writeShift } from "../rules/sunflower";
import { column, DRAW, type SunflowerView } from "../rules/view";
import type { Controls, Player } from "./controls";
import { Drag, type Load } from "./drag";
import type { PileId } from "./layout";
import { blockName } from "./speech";
import type { Table } from "./table";

const DOUBLE_TAP = 450;

interface Selection {
  from: number;
  cards: Card[];
  /** A drag moves just the cards that it holds. After a tap, the target decides how many go. */
  exact: boolean;
  time: number;
}

export class SunflowerControls implements Controls {
  readonly keys = {
    f: () => this.sendHome(),
    escape: () => this.putDown(),
  };
  private selection?: Selection;
  private readonly drag: Drag;

  constructor(
    private readonly table: Table,
    private readonly player: Player,
  ) {
    this.drag = new Drag(table, {
      lift: (from, clientY) => this.lift(from, clientY),
      drop: (pile) => (pile === null ? this.select() : this.moveTo(pile)),
    });
    table.root.addEventListener("click", ({ target }) => target === table.root && this.putDown());
  }

  private get view(): SunflowerView {
    return this.table.view as SunflowerView;
  }

  press(pile: PileId, clientY?: number): void {
    this.drag.cancel();
    const { selection } = this;
    if (pile === "stock") this.deal();
    else if (selection?.from === pile) this.pressAgain(selection, clientY);
    else if (selection && this.shiftTo(pile)) this.moveTo(pile);
    else if (typeof pile !== "number") this.refuseFoundation();
    else if (!this.pick(pile, this.countAt(pile, clientY))) {
      this.player.refuse(`Column ${pile} has no card to pick up.`);
    } else if (selection) {
      const landing = nameOf(column(this.view, pile).at(-1));
      this.announce(`The ${nameOf(selection.cards[0])} cannot go on the ${landing}. `);
    } else this.announce();
  }

  /** A card turning up elsewhere leaves the selection be. Any change to its own cards ends it. */
  refresh(): void {
    const { selection } = this;
    const cards = selection && column(this.view, selection.from).slice(-selection.cards.length);
    if (this.player.active() && String(cards) === String(selection?.cards)) this.select(selection);
    else {
      this.drag.cancel();
      this.select();
    }
  }

  private deal(): void {
    if (this.view.stock) this.player.play(DRAW);
    else this.player.refuse("The stock is empty.");
  }

  /** A quick second tap sends the card home. The same key again picks up one card fewer. */
  private pressAgain({ from, cards, time }: Selection, clientY?: number): void {
    const quick = clientY !== undefined && performance.now() - time < DOUBLE_TAP;
    const count = clientY === undefined ? cards.length - 1 : this.countAt(from, clientY);
    if (quick) this.sendHome();
    else if (count > 0 && count !== cards.length && this.pick(from, count)) this.announce();
    else this.putDown();
  }

  private sendHome(): void {
    this.drag.cancel();
    const focused = this.table.pileAt(document.activeElement);
    if (!this.selection && typeof focused === "number") this.pick(focused, 1);
    const [slot] = this.selection ? this.table.foundationsFor(this.selection.from) : [];
    if (slot && this.shiftTo(slot)) this.moveTo(slot);
    else this.refuseFoundation();
  }

  private refuseFoundation(): void {
    const { selection } = this;
    this.select();
    if (selection) this.table.shake(selection.from);
    this.player.refuse(
      selection
        ? `The ${nameOf(selection.cards.at(-1))} cannot go to its foundation yet.`
        : "Pick a column first.",
    );
  }

  private putDown(): void {
    if (this.selection) this.player.say("Put down.");
    this.drag.cancel();
    this.select();
  }

  private lift(from: number, clientY: number): Load | null {
    if (!this.player.active()) return null;
    const count = this.countAt(from, clientY);
    return this.pick(from, count, true) ? { count, targets: this.targets() } : null;
  }

  /** A press above the movable block, or by key, takes the whole block. */
  private countAt(from: number, clientY?: number): number {
    const { length } = blockOf(column(this.view, from));
    return clientY === undefined ? length : Math.min(length, this.table.countFrom(from, clientY));
  }

  private pick(from: number, count: number, exact = false): boolean {
    const cards = blockOf(column(this.view, from)).slice(-count);
    this.select(cards.length ? { from, cards, exact, time: performance.now() } : undefined);
    return cards.length > 0;
  }

  private shifts(): Shift[] {
    if (!this.selection) return [];
    const { from, cards, exact } = this.selection;
    const all = shiftsFrom(this.view, from);
    const whole = all.filter(({ count }) => count === cards.length);
    return exact ? whole : [...whole, ...all];
  }

  private shiftTo(pile: PileId): Shift | undefined {
    const target = typeof pile === "number" ? pile : FOUNDATION;
    return this.shifts().find(({ to }) => to === target);
  }

  /** Any foundation slot takes the drop, and the card finds its own suit. */
  private targets(): PileId[] {
    const piles = [...this.table.piles.keys()];
    return piles.filter((pile) => pile !== "stock" && this.shiftTo(pile));
  }

  private moveTo(pile: PileId): void {
    const shift = this.shiftTo(pile);
    const card = this.selection?.cards.at(-1);
    this.select();
    if (!shift || !card) return;
    if (shift.to === FOUNDATION) this.table.reserve(pile, suitOf(card));
    this.player.play(writeShift(shift));
  }

  private select(selection?: Selection): void {
    this.selection = selection;
    const homes = selection ? this.table.foundationsFor(selection.from) : [];
    const lit = this.targets().filter((pile) => typeof pile === "number" || homes.includes(pile));
    this.table.mark(
      "target",
      lit.map((pile) => ({ pile })),
    );
    this.table.mark(
      "selected",
      selection ? [{ pile: selection.from, count: selection.cards.length }] : [],
    );
    for (const [id, pile] of this.table.piles) {
      if (typeof id === "number") pile.ariaPressed = String(id === selection?.from);
    }
  }

  private announce(preface = ""): void {
    const places = this.shifts().map(({ to }) =>
      to === FOUNDATION ? "foundation" : `column ${to}`,
    );
    const options = places.length
      ? `Can go to ${[...new Set(places)].join(", ")}`
      : "Nowhere to go";
    this.player.say(
      `${preface}${capital(blockName(this.selection?.cards ?? []))} picked up. ${options}.`,
    );
  }
}
