import { columnNumbers, type Move } from "../rules/view";
import type { Controls, ControlsListener } from "./controls";
import { cue, cueMove, offerCues } from "./cues";
import type { Keys } from "./keyboard";
import type { PileId } from "./layout";
import type { Table } from "./table";

/** Joins taps, clicks and keys to the controls of the table's game, and gives their cues. */
export class Input {
  readonly keys: Keys;
  private readonly controls: Controls;

  constructor(
    private readonly table: Table,
    private readonly listener: ControlsListener,
  ) {
    this.controls = table.game.controls(table, {
      ...listener,
      play: (move) => this.play(move),
      refuse: (reason) => this.refuse(reason),
    });
    offerCues();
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

  /** A move that leaves the table as it was has been refused. */
  play(move: Move): void {
    const before = this.table.view;
    this.listener.play(move);
    if (this.table.view === before) cue("refusal");
    else cueMove(before, move, this.table.view);
  }

  refuse(reason: string): void {
    cue("refusal");
    this.listener.refuse(reason);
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
