import type { Game } from "../games/game";
import { type Child, find, h, setChildren } from "../lib/dom";
import { gettext, pgettext } from "../lib/i18n";
import type { Attempt } from "../net/api";
import { button } from "./button";
import { type EndingListener, endingPanel } from "./ending";
import type { Target } from "./target";

/** Gives a `.panel` that can take the focus. */
export type EndingPanel = (attempt: Attempt, say: (text: string) => void) => HTMLElement;

interface Actions extends EndingListener {
  endingPanel?: EndingPanel;
  target?: Target | null;
  undo(): void;
  resign(): void;
  newDeal(): void;
  focusTable(): void;
}

/** What covers the table: the notice before a ranked game, and the result after any game. */
export class Overlay {
  /** Which ending is on show, so that it is drawn once. */
  private shown = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly offersNewDeal: boolean,
    private readonly actions: Actions,
  ) {}

  /** Shows how an attempt ended, or takes that away again. True if the ending is a new one. */
  showEnding(attempt: Attempt | null): boolean {
    const ending = attempt ? `${attempt.id} ${attempt.seq} ${attempt.ending}` : "";
    if (ending === this.shown) return false;
    this.shown = ending;
    if (!attempt) {
      this.root.replaceChildren();
      this.hide();
      return false;
    }
    const { actions } = this;
    const panel =
      actions.endingPanel?.(attempt, actions.say) ??
      endingPanel(this.game, attempt, this.nextSteps(attempt), actions, actions.target);
    (panel.querySelector(".other-steps") ?? panel).append(
      button(gettext("See the table"), () => this.hide(), { kind: "small quiet" }),
    );
    setChildren(this.root, panel);
    this.root.dataset.ending = attempt.ending;
    this.show();
    return true;
  }

  show(): void {
    this.root.hidden = false;
    find(this.root, ".panel").focus({ preventScroll: true });
  }

  hide(): void {
    this.root.hidden = true;
    this.actions.focusTable();
  }

  private nextSteps({ id, game, over, seq }: Attempt): Child[] {
    if (!over) {
      return [
        button(gettext("Undo"), this.actions.undo, { kind: "primary", icon: "undo" }),
        button(gettext("End the game"), this.actions.resign),
      ];
    }
    const { target } = this.actions;
    const [href, label] = target
      ? [target.path, gettext("Try again")]
      : [`/play/${game}/`, gettext("Free deal")];
    return [
      this.offersNewDeal
        ? button(gettext("Play again"), this.actions.newDeal)
        : h("a", { class: "button", href }, label),
      seq > 0 &&
        h(
          "a",
          { class: "button", href: `/attempts/${id}/review/` },
          pgettext("link to a review", "Review"),
        ),
    ];
  }
}
