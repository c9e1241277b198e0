import { nameOf } from "../rules/cards";
import { legalMoves } from "../rules/summit";
import { column, DRAW, type SummitView } from "../rules/view";
import type { Controls, Player } from "./controls";
import { showRun } from "./effects";
import type { PileId } from "./layout";
import type { Table } from "./table";

export class SummitControls implements Controls {
  readonly keys = {};
  private run = 0;

  constructor(
    private readonly table: Table,
    private readonly player: Player,
  ) {}

  private get view(): SummitView {
    return this.table.view as SummitView;
  }

  press(pile: PileId): void {
    const move = pile === "stock" ? DRAW : String(pile);
    if (legalMoves(this.view).includes(move)) this.player.play(move);
    else if (pile === "open") this.player.say(`The open card is the ${nameOf(this.view.open)}.`);
    else {
      this.table.shake(pile);
      this.player.refuse(this.obstacle(pile));
    }
  }

  refresh(): void {
    const run = this.player.active() ? this.view.run : 0;
    if (run !== this.run) showRun(this.table, run, run === this.run + 1);
    this.run = run;
    // With nothing to play, the stock is the only way on.
    this.table.mark("prompted", this.mustDraw ? [{ pile: "stock" }] : []);
  }

  private get mustDraw(): boolean {
    return this.player.active() && this.view.open !== null && legalMoves(this.view)[0] === DRAW;
  }

  private obstacle(pile: PileId): string {
    if (typeof pile !== "number") return "The stock is empty.";
    const card = column(this.view, pile).at(-1);
    if (!card) return `Column ${pile} is empty.`;
    if (!this.view.open) return "The next card is on its way.";
    return `The ${nameOf(card)} is not one above or below the ${nameOf(this.view.open)}.`;
  }
}
