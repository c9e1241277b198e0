import { gettext, pgettext } from "../lib/i18n";
import type { IconName } from "../lib/icons";
import type { LiveAttempt } from "../net/live-attempt";
import { UNDO } from "../rules/view";
import { button, enable } from "./button";

const TOOLS = {
  finish: [gettext("Finish"), "flag", "gold"],
  result: [gettext("Result"), "flag", "gold"],
  undo: [gettext("Undo"), "undo", "quiet"],
  hint: [gettext("Hint"), "hint", "quiet"],
  peek: [pgettext("a hint that sees the hidden cards", "Peek"), "peek", "quiet"],
  newDeal: [gettext("New deal"), "deal", "quiet"],
  resign: [gettext("Resign"), "resign", "quiet"],
  settings: [gettext("Settings"), "settings", "quiet"],
  help: [gettext("Help"), "help", "quiet"],
} satisfies Record<string, [label: string, icon: IconName, kind: string]>;

type Tool = keyof typeof TOOLS;

/** The buttons beside the table. Each shows only where it applies. */
export class Toolbar {
  private readonly buttons = {} as Record<Tool, HTMLElement>;

  constructor(
    root: HTMLElement,
    private readonly offered: Record<"undo" | "hint" | "peek" | "newDeal", boolean>,
    actions: Record<Tool | "focusTable", () => unknown>,
  ) {
    for (const tool of Object.keys(TOOLS) as Tool[]) {
      const [label, icon, kind] = TOOLS[tool];
      this.buttons[tool] = button(label, actions[tool], { icon, kind: `small ${kind}` });
      this.buttons[tool].dataset.tool = tool;
      root.append(this.buttons[tool]);
    }
    this.buttons.peek.title = gettext("A hint that peeks at the hidden cards");
    // A click leaves the focus on the table, so that Space draws and does not press this again.
    root.addEventListener("click", ({ detail }) => detail && actions.focusTable(), true);
  }

  show(live: LiveAttempt | undefined, finishable: boolean): void {
    const { finish, result, undo, hint, peek, newDeal, resign } = this.buttons;
    const running = live !== undefined && !live.attempt.over;
    finish.hidden = !finishable;
    result.hidden = !live?.attempt.over;
    undo.hidden = !running || !this.offered.undo;
    hint.hidden = !running || !this.offered.hint;
    peek.hidden = !running || !this.offered.peek;
    newDeal.hidden = !this.offered.newDeal;
    resign.hidden = !running || finishable;
    enable(undo, Boolean(live?.legal.includes(UNDO)));
  }
}
