import { type Child, find, h, setChildren } from "../lib/dom";
import type { Attempt } from "../net/shapes";
import { button } from "./button";
import { endingPanel, type Host } from "./ending";

interface Game extends Host {
  undo(): void;
  resign(): void;
  newDeal(): void;
  focusTable(): void;
}

/** What covers the table: the notice before a ranked game, and the result after any game. */
export class Curtain {
  /** Which ending is on show, so that it is drawn once. */
  private shown = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
  ) {}

  /** Shows how an attempt ended, or takes that away again. True if the ending is a new one. */
  showEnding(attempt: Attempt | null): boolean {
    const ending = attempt ? `${attempt.id} ${attempt.seq} ${attempt.ending}` : "";
    if (ending === this.shown) return false;
    this.shown = ending;
    if (!attempt) {
      this.root.replaceChildren();
      this.raise();
      return false;
    }
    const panel = endingPanel(attempt, this.waysOn(attempt), this.game);
    panel.append(button("See the table", () => this.raise(), { kind: "small quiet" }));
    setChildren(this.root, panel);
    this.root.dataset.ending = attempt.ending;
    this.lower();
    return true;
  }

  lower(): void {
    this.root.hidden = false;
    find(this.root, ".panel").focus({ preventScroll: true });
  }

  raise(): void {
    this.root.hidden = true;
    this.game.focusTable();
  }

  private waysOn({ id, game, mode, over, seq }: Attempt): Child[] {
    if (!over) {
      return [
        button("Undo", this.game.undo, { kind: "primary", icon: "undo" }),
        button("End the game", this.game.resign),
      ];
    }
    return [
      mode === "free"
        ? button("Play again", this.game.newDeal, { kind: "primary" })
        : h("a", { class: "button primary", href: `/play/${game}/` }, "Free deal"),
      seq > 0 && h("a", { class: "button", href: `/attempts/${id}/review/` }, "Review"),
    ];
  }
}
