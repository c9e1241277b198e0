import type { Game } from "../games/game";
import { find } from "../lib/dom";
import { gettext, pgettext } from "../lib/i18n";
import { prefersReducedMotion } from "../lib/motion";
import { sleep } from "../lib/time";
import type { Attempt, GameId, Hint, NewAttempt } from "../net/api";
import { poll, post, withRetries } from "../net/http";
import { LiveAttempt } from "../net/live-attempt";
import { Announcer } from "../panels/announcer";
import { hintText } from "../panels/hints";
import { Intro } from "../panels/intro";
import { Overlay } from "../panels/overlay";
import { Scoreboard } from "../panels/scoreboard";
import { Toolbar } from "../panels/toolbar";
import { type Move, UNDO } from "../rules/view";
import { Input } from "../table/input";
import { type Keys, listenForKeys } from "../table/keyboard";
import { Table } from "../table/table";

const FINISH_STEP_TIME = 70;
const HINT_TIME = 12_000;

/** What the attempt's mode allows. */
interface ModeRules {
  /** Any move can be undone, and being stuck does not end the game. */
  free_undo: boolean;
  hints: boolean;
  /** Resigning asks first, and starting twice gives the same attempt. */
  one_attempt: boolean;
  /** The table deals by itself, and offers "New deal". */
  new_deal: boolean;
}

export interface PlaySetup {
  game: GameId;
  rules: ModeRules;
  attempt: Attempt | null;
  challenge: string | null;
  best: number | null;
}

/** The page on which a game is played: it joins the table to the attempt on the server. */
export class PlayScreen {
  private readonly table: Table;
  private readonly input: Input;
  private readonly announcer: Announcer;
  private readonly scoreboard: Scoreboard;
  private readonly intro: Intro;
  private readonly overlay: Overlay;
  private readonly toolbar: Toolbar;
  private live?: LiveAttempt;
  /** Settles when the deal that was asked for is on the table. */
  private dealing?: Promise<void>;

  private readonly actions = {
    finish: () => this.finish(),
    result: () => this.overlay.show(),
    undo: () => this.undo(),
    hint: () => this.hint(),
    newDeal: () => this.start("attempts/", { game: this.setup.game }),
    resign: () => this.askToResign(),
    help: () => this.dialog("help").showModal(),
    focusTable: () => this.table.focus(),
  };

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly setup: PlaySetup,
  ) {
    const { rules, attempt, challenge } = setup;
    const tableRoot = find(root, ".card-table");
    this.overlay = new Overlay(find(root, ".overlay"), game, rules.new_deal, {
      ...this.actions,
      say: (text) => this.announcer.say(text),
      setBestScore: (score) => {
        this.setup.best = score;
        this.draw();
      },
    });
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    this.intro = new Intro(find(root, ".intro"), setup.game, this.actions.focusTable);
    const offered = {
      undo: rules.free_undo || game.rules.allowsUndo,
      hint: rules.hints,
      newDeal: rules.new_deal,
    };
    this.toolbar = new Toolbar(find(root, ".actions"), offered, this.actions);
    this.table = new Table(tableRoot, game, attempt?.view ?? game.rules.faceDown, true);
    this.announcer = new Announcer(tableRoot);
    this.input = new Input(this.table, {
      active: () => Boolean(this.live && !this.live.attempt.over),
      play: (move) => this.play(move),
      say: (text) => this.announcer.say(text),
      refuse: (reason) => this.announcer.show(reason),
    });

    listenForKeys(() => this.keys());
    addEventListener("focus", () => this.live?.catchUp());
    addEventListener(
      "beforeunload",
      (event) => this.live?.hasUnsentMoves && event.preventDefault(),
    );
    root.querySelector("[data-start]")?.addEventListener("click", () => {
      this.start(`challenges/${challenge}/attempt/`);
    });
    this.dialog("resign").addEventListener("close", () => {
      if (this.dialog("resign").returnValue === "resign") this.resign();
    });

    if (attempt) this.open(attempt);
    else if (rules.new_deal) this.actions.newDeal();
    this.draw();
  }

  private dialog(id: string): HTMLDialogElement {
    return find(this.root, `#${id}`);
  }

  private keys(): Keys {
    const { help, undo, hint, finish } = this.actions;
    // Space, pressed straight after New deal, is meant for the new cards.
    if (this.dealing && this.setup.rules.new_deal) {
      return { " ": () => this.dealing?.then(() => this.keys()[" "]?.()) };
    }
    const playing = this.live && !this.live.attempt.over;
    return { "?": help, ...(playing && { ...this.input.keys, u: undo, h: hint, a: finish }) };
  }

  private start(path: string, body?: NewAttempt): void {
    this.dealing ??= this.announcer
      .showingErrors(async () => {
        await this.live?.untilSaved();
        const attempt = await withRetries(
          () => post<Attempt>(path, body),
          this.setup.rules.one_attempt,
        );
        // A reload must find the new game, even if this page began at an old one's address.
        if (this.setup.rules.new_deal) history.replaceState(null, "", `/play/${attempt.game}/`);
        this.table.deal(attempt.view);
        this.overlay.hide();
        this.announcer.say(gettext("The cards are dealt."));
        this.open(attempt);
      })
      .finally(() => {
        this.dealing = undefined;
      });
  }

  private open(attempt: Attempt): void {
    this.live?.close();
    this.announcer.clear();
    this.live = new LiveAttempt(attempt, this.game.rules, this.setup.rules.free_undo, {
      changed: () => this.draw(),
      revealed: (before, move, after) =>
        this.announcer.say(this.game.speech.report(before, move, after)),
      corrected: (reason) => this.announcer.show(reason),
      connected: (connected) => this.announcer.connected(connected),
    });
    this.draw();
  }

  private play(move: Move): void {
    const { live } = this;
    if (!live?.legal.includes(move) || this.dealing) return;
    const before = live.view;
    const reveals = live.reveals(move);
    this.announcer.clear();
    live.play(move);
    if (!reveals) this.announcer.say(this.game.speech.report(before, move, live.view));
  }

  private undo(): void {
    if (this.live?.legal.includes(UNDO)) this.play(UNDO);
    else this.announcer.show(gettext("There is no move that can be undone."));
  }

  private finishingMove(): Move | undefined {
    return this.live?.legal.length ? this.game.rules.finishingLine(this.live.view)[0] : undefined;
  }

  private async finish(): Promise<void> {
    for (let move = this.finishingMove(); move; move = this.finishingMove()) {
      this.live?.play(move);
      if (!prefersReducedMotion()) await sleep(FINISH_STEP_TIME);
    }
  }

  private async hint(): Promise<void> {
    const { live } = this;
    if (!live || !this.setup.rules.hints)
      return this.announcer.show(gettext("Hints are for practice only."));
    this.announcer.show(gettext("Thinking…"), 60_000);
    await live.untilSaved();
    const { id, seq } = live.attempt;
    const current = () => live.saved && live.attempt.seq === seq;
    await this.announcer.showingErrors(async () => {
      const reply = await poll<Hint>(`attempts/${id}/hint/`, current);
      if (!reply?.hint || reply.seq !== seq) return;
      if (reply.hint.move) this.table.suggest(reply.hint.move);
      this.announcer.show(hintText(this.game.speech, live.view, reply.hint), HINT_TIME);
    });
  }

  private askToResign(): void {
    if (!this.setup.rules.one_attempt) this.resign();
    else {
      this.dialog("resign").returnValue = "";
      this.dialog("resign").showModal();
    }
  }

  private resign(): void {
    this.announcer.showingErrors(async () => this.live?.resign());
  }

  private draw(): void {
    const { live, table } = this;
    if (live && live.view !== table.view) table.show(live.view);
    this.input.refresh();
    this.scoreboard.show([
      ...this.game.scoring.figures(table.view, live?.moves ?? 0),
      { id: "best", label: pgettext("best score", "Best"), value: this.setup.best },
    ]);
    this.toolbar.show(live, this.finishingMove() !== undefined);
    table.root.dataset.state = live ? (live.saved ? "saved" : "saving") : "waiting";

    // A game has ended only when the server says so.
    const ended = live?.saved && live.attempt.status !== "playing" ? live.attempt : null;
    if (!this.overlay.showEnding(ended)) return;
    this.announcer.clear();
    this.intro.dismiss();
    if (ended?.status === "won") table.celebrate();
  }
}
