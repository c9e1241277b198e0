import type { Game } from "../games/game";
import type { Lesson } from "../games/lesson";
import { LessonBar } from "../lesson/bar";
import { Pointer } from "../lesson/pointer";
import { Progress } from "../lesson/progress";
import { find } from "../lib/dom";
import { gettext, sentences } from "../lib/i18n";
import { prefersReducedMotion } from "../lib/motion";
import { sleep } from "../lib/time";
import type { GameId } from "../net/api";
import { Announcer } from "../panels/announcer";
import { button } from "../panels/button";
import { markIntroduced } from "../panels/intro";
import { Scoreboard } from "../panels/scoreboard";
import { mountSheet } from "../panels/sheet";
import { DRAW, type Move } from "../rules/view";
import { ignoreRestOfPress, watchPresses } from "../table/double-press";
import { Input } from "../table/input";
import { listenForKeys } from "../table/keyboard";
import { Table } from "../table/table";

const FINISH_STEP_TIME = 70;

/** The page of a guided first deal. It asks nothing of the server, and takes only the step's move. */
export class LessonScreen {
  private readonly progress: Progress;
  private readonly table: Table;
  private readonly input: Input;
  private readonly announcer: Announcer;
  private readonly scoreboard: Scoreboard;
  private readonly bar: LessonBar;
  private readonly pointer: Pointer;
  private readonly finishButton: HTMLElement;
  private finishing = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly id: GameId,
    private readonly game: Game,
    private readonly lesson: Lesson,
  ) {
    const tableRoot = find(root, ".card-table");
    this.progress = new Progress(game.rules, lesson);
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    this.bar = new LessonBar(find(root, ".lesson-bar"), lesson.steps.length);
    this.finishButton = find(root, "[data-finish]");
    this.table = new Table(tableRoot, game, lesson.start, true);
    this.pointer = new Pointer(this.table);
    this.announcer = new Announcer(tableRoot);
    this.input = new Input(this.table, {
      active: () => this.isActive,
      play: (move) => this.try(move),
      say: (text) => this.announcer.say(text),
      refuse: (reason) => this.refuse(reason),
    });

    const help = () => find<HTMLDialogElement>(root, "#help").showModal();
    const settings = () => find<HTMLDialogElement>(root, "#device-settings").showModal();
    const finish = () => this.finish();
    watchPresses();
    mountSheet(root, this.announcer);
    listenForKeys(() => ({ "?": help, ...(this.isActive && { ...this.input.keys, a: finish }) }));
    this.finishButton.addEventListener("click", finish);
    this.addTool("settings", gettext("Settings"), settings);
    this.addTool("help", gettext("Help"), help);
    find(root, "[data-skip]").addEventListener("click", () => markIntroduced(id));
    root.addEventListener("submit", ignoreRestOfPress);

    this.draw();
    this.announcer.say(this.instruction());
  }

  private get isActive(): boolean {
    return Boolean(this.progress.step) && !this.finishing;
  }

  private addTool(name: "settings" | "help", label: string, open: () => void): void {
    const tool = button(label, open, { icon: name, kind: "small quiet" });
    tool.dataset.tool = name;
    // After a click the focus returns to the table, so that Space still draws.
    tool.addEventListener("click", ({ detail }) => detail && this.table.focus(), true);
    find(this.root, ".actions").append(tool);
  }

  private try(move: Move): void {
    if (this.progress.wanted.includes(move)) this.play(move);
    else if (move === DRAW) this.refuse(this.lesson.whyNotStock);
    else if (this.progress.canFinish)
      this.refuse(gettext("That move is allowed too, but Finish will do the rest."));
    else this.refuse(gettext("That move is allowed too, but try the marked one first."));
  }

  private refuse(reason: string): void {
    this.announcer.show(reason);
    this.announcer.say(this.moveInWords());
    this.markMove();
  }

  private play(move: Move): void {
    const { progress } = this;
    const { view, done } = progress;
    progress.play(move);
    this.announcer.clear();
    this.draw();
    if (!progress.step) this.end();
    else if (!this.finishing) {
      const report = this.game.speech.report(view, move, progress.view);
      this.announcer.say(sentences(report, progress.done > done && this.instruction()));
    }
  }

  private async finish(): Promise<void> {
    if (!this.isActive || !this.progress.canFinish) return;
    this.finishing = true;
    this.table.focus();
    for (const move of this.progress.wanted) {
      this.input.play(move);
      if (!prefersReducedMotion()) await sleep(FINISH_STEP_TIME);
    }
  }

  /** For those who cannot see the marks, the move follows with its columns, which are its keys. */
  private instruction(): string {
    return sentences(this.progress.step?.text, this.moveInWords());
  }

  private moveInWords(): string {
    const { view, wanted, canFinish } = this.progress;
    if (canFinish) return gettext("Press Finish, or the A key.");
    return wanted[0] ? this.game.speech.instruction(view, wanted[0]) : "";
  }

  private markMove(): void {
    const { view, wanted, canFinish } = this.progress;
    const [move] = canFinish ? [] : wanted;
    const marks = move ? this.game.layout.marksFor(view, move, this.table.layout) : [];
    this.table.mark("hinted", marks);
    this.pointer.show(marks);
  }

  private draw(): void {
    const { view, moves, done, step, canFinish } = this.progress;
    if (step) this.bar.showStep(done, step);
    this.finishButton.hidden = !canFinish;
    this.scoreboard.show(this.game.scoring.figures(view, moves));
    this.table.show(view);
    this.input.refresh();
    // In a step of several moves the player finds each one, and is shown it only after a slip.
    if (step?.moves.length === 1) this.markMove();
    else this.pointer.hide();
  }

  private end(): void {
    const { winHeading, finalScore } = this.game.scoring;
    markIntroduced(this.id);
    ignoreRestOfPress();
    find(this.root, "[data-skip]").hidden = true;
    this.bar.showWin(winHeading, finalScore(this.progress.view), this.lesson.farewell);
    this.table.celebrate();
  }
}
