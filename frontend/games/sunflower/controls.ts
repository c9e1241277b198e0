import { gettext, sentences } from "../../lib/i18n";
import { isOn } from "../../lib/switches";
import type { Card } from "../../rules/cards";
import { column, DRAW } from "../../rules/view";
import type { Controls, ControlsListener } from "../../table/controls";
import { ignoreRestOfPress } from "../../table/double-press";
import { Drag, type Dragged } from "../../table/drag";
import type { PileId } from "../../table/layout";
import { cardName } from "../../table/speech";
import type { Table } from "../../table/table";
import { obviousTransfer } from "./obvious";
import {
  blockOf,
  FOUNDATION,
  type SunflowerView,
  type Transfer,
  transfersFrom,
  writeTransfer,
} from "./rules";
import { slotsFor } from "./slots";
import { pickedUp } from "./speech";

const DOUBLE_TAP = 450;
const ONE_TAP = "oneTap";

interface Selection {
  from: number;
  cards: Card[];
  /** A drag moves just the cards that it holds. After a tap, the target decides how many go. */
  exact: boolean;
  time: number;
}

export class SunflowerControls implements Controls {
  readonly keys = {
    f: () => this.sendToFoundation(),
    escape: () => this.putBack(),
  };
  readonly spaceAlwaysDraws = false;
  private selection?: Selection;
  private readonly drag: Drag;

  constructor(
    private readonly table: Table<SunflowerView>,
    private readonly listener: ControlsListener,
  ) {
    this.drag = new Drag(table, {
      lift: (from, clientY) => this.lift(from, clientY),
      drop: (pile) => this.drop(pile),
    });
    table.root.addEventListener("click", ({ target }) => target === table.root && this.putBack());
  }

  private get view(): SunflowerView {
    return this.table.view;
  }

  press(pile: PileId, clientY?: number): void {
    this.drag.cancel();
    const { selection } = this;
    const oneTap = clientY !== undefined && isOn(ONE_TAP);
    if (pile === "stock") this.deal(clientY !== undefined);
    else if (selection?.from === pile) this.pressAgain(selection, clientY);
    else if (selection && this.transferTo(pile)) {
      // A second tap here would move on the card that has just come.
      if (oneTap) ignoreRestOfPress();
      this.moveTo(pile);
    } else if (typeof pile !== "number") this.refuseFoundation();
    else if (!this.pick(pile, this.countAt(pile, clientY))) {
      this.listener.refuse(gettext("Column %(column)s has no card to pick up.", { column: pile }));
    } else if (oneTap) this.moveAtOnce(pile, this.table.countFrom(pile, clientY));
    else if (selection) {
      this.listener.refuse(sentences(this.whyNot(selection, pile), this.describeSelection()));
    } else this.announce();
  }

  /** A card turning up elsewhere keeps the selection. Any change to its own cards ends it. */
  refresh(): void {
    const { selection } = this;
    const cards = selection && column(this.view, selection.from).slice(-selection.cards.length);
    if (this.listener.active() && String(cards) === String(selection?.cards))
      this.select(selection);
    else {
      this.drag.cancel();
      this.select();
    }
  }

  /** A double tap is how a card is sent home, so on the stock it is an easy slip. */
  private deal(byPointer: boolean): void {
    if (byPointer) ignoreRestOfPress();
    if (this.view.stock) this.listener.play(DRAW);
    else this.listener.refuse(gettext("The stock is empty."));
  }

  /** Makes the obvious move. The cards stay picked up only if there is a choice to make. */
  private moveAtOnce(from: number, tapped: number): void {
    const transfer = obviousTransfer(this.view, from, tapped);
    if (transfer) {
      // A second tap would move the card that this one uncovers, which may be past undoing.
      ignoreRestOfPress();
      this.select();
      this.listener.play(writeTransfer(transfer));
    } else if (this.transfers().length) this.announce();
    else {
      const card = cardName(this.selection?.cards[0]);
      this.select();
      this.table.shake(from);
      this.listener.refuse(gettext("The %(card)s has nowhere to go.", { card }));
    }
  }

  /** A quick second tap sends the card to its foundation. The same key again picks up one card fewer. */
  private pressAgain({ from, cards, time }: Selection, clientY?: number): void {
    const quick = clientY !== undefined && performance.now() - time < DOUBLE_TAP;
    const count = clientY === undefined ? cards.length - 1 : this.countAt(from, clientY);
    if (quick) this.sendToFoundation();
    else if (count > 0 && count !== cards.length && this.pick(from, count)) this.announce();
    else this.putBack();
  }

  private sendToFoundation(): void {
    this.drag.cancel();
    const focused = this.table.pileAt(document.activeElement);
    if (!this.selection && typeof focused === "number") this.pick(focused, 1);
    const [slot] = this.slots();
    if (slot && this.transferTo(slot)) this.moveTo(slot);
    else this.refuseFoundation();
  }

  private refuseFoundation(): void {
    const { selection } = this;
    this.select();
    if (selection) this.table.shake(selection.from);
    this.listener.refuse(
      selection
        ? gettext("The %(card)s cannot go to its foundation yet.", {
            card: cardName(selection.cards.at(-1)),
          })
        : gettext("Pick a column first."),
    );
  }

  private whyNot({ cards }: Selection, pile: number): string {
    return gettext("The %(card)s cannot go on the %(other)s.", {
      card: cardName(cards[0]),
      other: cardName(column(this.view, pile).at(-1)),
    });
  }

  private drop(pile: PileId | null): void {
    const { selection } = this;
    if (!selection || pile === null || pile === "stock") this.select();
    else if (this.transferTo(pile)) this.moveTo(pile);
    else if (typeof pile !== "number" && selection.cards.length === 1) this.refuseFoundation();
    else {
      this.select();
      this.listener.refuse(
        typeof pile === "number"
          ? this.whyNot(selection, pile)
          : gettext("Cards go to a foundation one at a time."),
      );
    }
  }

  private putBack(): void {
    if (this.selection) this.listener.say(gettext("Put back."));
    this.drag.cancel();
    this.select();
  }

  private lift(from: number, clientY: number): Dragged | null {
    if (!this.listener.active()) return null;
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

  private transfers(): Transfer[] {
    if (!this.selection) return [];
    const { from, cards, exact } = this.selection;
    const all = transfersFrom(this.view, from);
    const whole = all.filter(({ count }) => count === cards.length);
    return exact ? whole : [...whole, ...all];
  }

  private transferTo(pile: PileId): Transfer | undefined {
    const target = typeof pile === "number" ? pile : FOUNDATION;
    return this.transfers().find(({ to }) => to === target);
  }

  private slots(): PileId[] {
    return this.selection ? slotsFor(this.view, this.selection.from, this.table.layout) : [];
  }

  /** Any foundation slot takes the drop, and the card goes to its suit's. */
  private targets(): PileId[] {
    const piles = [...this.table.piles.keys()];
    return piles.filter((pile) => pile !== "stock" && this.transferTo(pile));
  }

  private moveTo(pile: PileId): void {
    const transfer = this.transferTo(pile);
    this.select();
    if (!transfer) return;
    this.table.chosenPile = pile;
    this.listener.play(writeTransfer(transfer));
  }

  private select(selection?: Selection): void {
    this.selection = selection;
    const slots = this.slots();
    const outlined = this.targets().filter(
      (pile) => typeof pile === "number" || slots.includes(pile),
    );
    this.table.mark(
      "target",
      outlined.map((pile) => ({ pile })),
    );
    this.table.mark(
      "selected",
      selection ? [{ pile: selection.from, count: selection.cards.length }] : [],
    );
    for (const [id, pile] of this.table.piles) {
      if (typeof id === "number") pile.ariaPressed = String(id === selection?.from);
    }
  }

  private describeSelection(): string {
    return pickedUp(this.selection?.cards ?? [], this.transfers());
  }

  private announce(): void {
    this.listener.say(this.describeSelection());
  }
}
