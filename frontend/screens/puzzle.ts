import type { Game } from "../games/game";
import { find, h, setChildren } from "../lib/dom";
import { formatNumber, gettext } from "../lib/i18n";
import { prefersReducedMotion } from "../lib/motion";
import { sleep } from "../lib/time";
import type { PuzzleAnswer, PuzzleVerdict, ServerView } from "../net/api";
import { post, withRetries } from "../net/http";
import { Announcer } from "../panels/announcer";
import { button, enable } from "../panels/button";
import { puzzleVerdict } from "../panels/puzzle-verdict";
import { Scoreboard } from "../panels/scoreboard";
import { mountSheet, showConfirmation } from "../panels/sheet";
import type { Move } from "../rules/view";
import { ignoreRestOfPress, watchPresses } from "../table/double-press";
import { Input } from "../table/input";
import { listenForKeys } from "../table/keyboard";
import { Table } from "../table/table";

/** How long the player's move stays on the table before the position comes back. */
const MOVE_SHOWN_TIME = 650;
/** The second half of a double tap on Next lands on this page, and must not answer its puzzle. */
const OPENING_TIME = 400;

export interface PuzzleSetup {
  attempt: string;
  at: number;
  view: ServerView;
}

/** The page on which one move is tried in place of a mistake. Only the server knows the answer. */
export class PuzzleScreen {
  private readonly table: Table;
  private readonly input: Input;
  private readonly announcer: Announcer;
  private readonly showMe = button(gettext("Show me"), () => this.answer(null), {
    icon: "hint",
    kind: "small quiet",
  });
  private state: "opening" | "asking" | "judging" | "answered" = "opening";

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly setup: PuzzleSetup,
  ) {
    const tableRoot = find(root, ".card-table");
    const help = () => find<HTMLDialogElement>(root, "#help").showModal();
    const settings = () => find<HTMLDialogElement>(root, "#device-settings").showModal();
    const next = () => find(root, "[rel=next]").click();
    find(root, ".actions").append(
      this.showMe,
      button(gettext("Settings"), settings, { icon: "settings", kind: "small quiet" }),
      button(gettext("Help"), help, { icon: "help", kind: "small quiet" }),
    );
    new Scoreboard(find(root, ".scoreboard")).show(game.scoring.figures(setup.view, null));
    this.table = new Table(tableRoot, game, setup.view, true);
    this.announcer = new Announcer(tableRoot);
    mountSheet(root, this.announcer);
    showConfirmation(this.announcer);
    this.input = new Input(this.table, {
      active: () => this.state === "asking",
      play: (move) => this.answer(move),
      say: (text) => this.announcer.say(text),
      refuse: (reason) => this.announcer.show(reason),
    });
    watchPresses();
    listenForKeys(() => ({
      "?": help,
      ...(this.state === "answered" ? { n: next } : this.input.keys),
    }));
    // Closing a dialog uncovers the table, where a second press would be an answer.
    root.addEventListener("submit", ignoreRestOfPress);
    this.enter("opening");
    setTimeout(() => this.enter("asking"), OPENING_TIME);
  }

  private enter(state: typeof this.state): void {
    this.state = state;
    this.table.root.dataset.state = state;
    this.input.refresh();
    enable(this.showMe, state === "asking");
  }

  private async answer(move: Move | null): Promise<void> {
    const { attempt, at, view } = this.setup;
    const body: PuzzleAnswer = { at, move };
    ignoreRestOfPress();
    this.announcer.clear();
    this.enter("judging");
    if (move) this.table.show(this.game.rules.play(view, move));
    const seen = sleep(move && !prefersReducedMotion() ? MOVE_SHOWN_TIME : 0);
    let verdict: PuzzleVerdict | undefined;
    await this.announcer.waitFor(gettext("Checking…"), async () => {
      verdict = await withRetries(() => post<PuzzleVerdict>(`attempts/${attempt}/puzzle/`, body));
    });
    await seen;
    this.table.show(view);
    this.enter(verdict ? "answered" : "asking");
    if (verdict) this.showVerdict(verdict, move);
  }

  private showVerdict(verdict: PuzzleVerdict, sent: Move | null): void {
    const panel = find(this.root, "[data-verdict]");
    setChildren(
      panel,
      ...puzzleVerdict(this.game.speech, this.setup.view, verdict),
      verdict.move !== sent && h("p", {}, gettext("You had already answered this puzzle.")),
    );
    panel.dataset.verdict = verdict.solved ? "solved" : "missed";
    find(this.root, "[data-next-steps]").hidden = false;
    this.count("due", -1);
    this.count(verdict.solved ? "solved" : "returning", +1);
    this.table.suggest(verdict.better);
    // A screen reader speaks what takes the focus, and Next is one Tab away.
    panel.focus({ preventScroll: true });
    find(this.root, ".puzzle-bar").scrollIntoView({ block: "nearest" });
  }

  private count(name: string, change: number): void {
    const figure = find(this.root, `[data-count=${name}]`);
    figure.textContent = formatNumber(Number(figure.dataset.value) + change);
  }
}
