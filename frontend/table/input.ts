import { columnNumbers } from "../rules/view";
import type { Controls, ControlsListener } from "./controls";
import type { Keys } from "./keyboard";
import type { PileId } from "./layout";
import type { Table } from "./table";

/** Joins taps, clicks and keys to the controls of the table's game. */
export class Input {
  readonly keys: Keys;
  private readonly controls: Controls;

  constructor(
    private readonly table: Table,
    private readonly listener: ControlsListener,
  ) {
    this.controls = table.game.controls(table, listener);
    this.keys = {
      ...Object.fromEntries(
        columnNumbers(table.view).map((number) => [number, () => this.press(number)]),
      ),
      " ": () => this.press("stock"),
      d: () => this.press("stock"),
      arrowleft: () => this.moveFocus(-1),
      arrowright: () => this.moveFocus(1),
      ...this.controls.keys,
    };
    for (const [id, pile] of table.piles) {
      pile.toggleAttribute("data-space-draws", this.controls.spaceAlwaysDraws);
      pile.addEventListener("click", ({ detail, clientY }) =>
        this.press(id, detail ? clientY : undefined),
      );
    }
    // A click leaves the focus on the table, not on one pile, so that Space still draws.
    table.root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      table.focus();
    });
  }

  refresh(): void {
    this.controls.refresh();
  }

  private press(pile: PileId, clientY?: number): void {
    if (this.listener.active()) this.controls.press(pile, clientY);
  }

  private moveFocus(step: number): void {
    const piles = [...this.table.piles.values()];
    const index = piles.indexOf(document.activeElement as HTMLElement);
    piles.at(index < 0 ? 0 : (index + step) % piles.length)?.focus();
  }
}
