import { gettext } from "../../lib/i18n";
import { column, DRAW } from "../../rules/view";
import type { Controls, ControlsListener } from "../../table/controls";
import type { PileId } from "../../table/layout";
import { cardName } from "../../table/speech";
import type { Table } from "../../table/table";
import { legalMoves, type SummitView } from "./rules";
import { showRun } from "./run-effects";
import { openCardSentence } from "./speech";

export class SummitControls implements Controls {
  readonly keys = {};
  readonly spaceAlwaysDraws = true;
  private run = 0;

  constructor(
    private readonly table: Table<SummitView>,
    private readonly listener: ControlsListener,
  ) {}

  private get view(): SummitView {
    return this.table.view;
  }

  press(pile: PileId): void {
    const move = pile === "stock" ? DRAW : String(pile);
    if (legalMoves(this.view).includes(move)) this.listener.play(move);
    else if (pile === "open") this.listener.say(openCardSentence(this.view));
    else {
      this.table.shake(pile);
      this.listener.refuse(this.whyNot(pile));
    }
  }

  refresh(): void {
    const run = this.listener.active() ? this.view.run : 0;
    if (run !== this.run) showRun(this.table, run, run === this.run + 1);
    this.run = run;
    this.table.mark("prompted", this.mustDraw ? [{ pile: "stock" }] : []);
  }

  private get mustDraw(): boolean {
    return this.listener.active() && this.view.open !== null && legalMoves(this.view)[0] === DRAW;
  }

  private whyNot(pile: PileId): string {
    if (typeof pile !== "number") return gettext("The stock is empty.");
    const card = column(this.view, pile).at(-1);
    if (!card) return gettext("Column %(column)s is empty.", { column: pile });
    if (!this.view.open) return gettext("The next card is still loading.");
    return gettext("The %(card)s is not one above or below the %(other)s.", {
      card: cardName(card),
      other: cardName(this.view.open),
    });
  }
}
