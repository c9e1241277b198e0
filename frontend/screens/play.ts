import { find, pageData } from "../lib/dom";
import { prefersStillness } from "../lib/motion";
import { sleep } from "../lib/time";
import { patiently, poll, post } from "../net/http";
import { LiveAttempt } from "../net/live-attempt";
import type { Attempt, HintReply } from "../net/shapes";
import { Curtain } from "../panels/curtain";
import { hintText } from "../panels/hints";
import { Intro } from "../panels/intro";
import { Scoreboard } from "../panels/scoreboard";
import { Toolbar } from "../panels/toolbar";
import { Voice } from "../panels/voice";
import { reveals } from "../rules";
import { finishingLine } from "../rules/sunflower";
import { type Game, type Move, UNDO } from "../rules/view";
import { Input } from "../table/input";
import { type Keys, listenForKeys } from "../table/keyboard";
import { moveReport } from "../table/speech";
import { faceDown, Table } from "../table/table";

const FINISHING_PACE = 70;
const HINT_TIME = 12_000;

interface Setup {
  game: Game;
  mode: Attempt["mode"];
  attempt: Attempt | null;
  challenge: string | null;
  best: number | null;
}

/** The page on which a game is played: it joins the table to the attempt on the server. */
export class PlayScreen {
  private readonly setup = pageData<Setup>("setup");
  private readonly table: Table;
  private readonly input: Input;
  private readonly voice: Voice;
  private readonly scoreboard: Scoreboard;
  private readonly intro: Intro;
  private readonly curtain: Curtain;
  private readonly toolbar: Toolbar;
  private live?: LiveAttempt;
  /** Settles when the deal that was asked for is on the table. */
  private dealing?: Promise<void>;

  private readonly actions = {
    finish: () => this.finish(),
    result: () => this.curtain.lower(),
    undo: () => this.undo(),
    hint: () => this.hint(),
    newDeal: () => this.start("attempts/", { game: this.setup.game }),
    resign: () => this.askToResign(),
    help: () => this.dialog("help").showModal(),
    focusTable: () => this.table.focus(),
  };

  constructor(private readonly root: HTMLElement) {
    const { game, mode, attempt, challenge } = this.setup;
    const felt = find(root, ".card-table");
    this.curtain = new Curtain(find(root, ".overlay"), {
      ...this.actions,
      say: (text) => this.voice.say(text),
      learnBest: (score) => {
        this.setup.best = score;
        this.draw();
      },
    });
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    this.intro = new Intro(find(root, ".intro"), game, this.actions.focusTable);
    this.toolbar = new Toolbar(find(root, ".actions"), this.actions);
    this.table = new Table(felt, attempt?.view ?? faceDown(game), true);
    this.voice = new Voice(felt);
    this.input = new Input(this.table, {
      active: () => Boolean(this.live && !this.live.attempt.over),
      play: (move) => this.play(move),
      say: (text) => this.voice.say(text),
      refuse: (reason) => this.voice.show(reason),
    });

    listenForKeys(() => this.keys());
    addEventListener("focus", () => this.live?.catchUp());
    addEventListener("beforeunload", (event) => this.live?.stranded && event.preventDefault());
    root.querySelector("[data-start]")?.addEventListener("click", () => {
      this.start(`challenges/${challenge}/attempt/`);
    });
    this.dialog("resign").addEventListener("close", () => {
      if (this.dialog("resign").returnValue === "resign") this.resign();
    });

    if (attempt) this.open(attempt);
    else if (mode === "free") this.actions.newDeal();
    this.draw();
  }

  private dialog(id: string): HTMLDialogElement {
    return find(this.root, `#${id}`);
  }

  private keys(): Keys {
    const { help, undo, hint, finish } = this.actions;
    // Space, pressed straight after New deal, is meant for the new cards.
    if (this.dealing && this.setup.mode === "free") {
      return { " ": () => this.dealing?.then(() => this.keys()[" "]?.()) };
    }
    const playing = this.live && !this.live.attempt.over;
    return { "?": help, ...(playing && { ...this.input.keys, u: undo, h: hint, a: finish }) };
  }

  private start(path: string, body?: object): void {
    this.dealing ??= this.voice
      .trying(async () => {
        await this.live?.settle();
        const attempt = await patiently(
          () => post<Attempt>(path, body),
          this.setup.mode === "ranked",
        );
        // A reload must find the new game, even if this page began at an old one's address.
        if (attempt.mode === "free") history.replaceState(null, "", `/play/${attempt.game}/`);
        this.table.deal(attempt.view);
        this.curtain.raise();
        this.voice.say("The cards are dealt.");
        this.open(attempt);
      })
      .finally(() => {
        this.dealing = undefined;
      });
  }

  private open(attempt: Attempt): void {
    this.live?.close();
    this.voice.clear();
    this.live = new LiveAttempt(attempt, {
      changed: () => this.draw(),
      revealed: (before, move, after) => this.voice.say(moveReport(before, move, after)),
      corrected: (reason) => this.voice.show(reason),
      connected: (connected) => this.voice.connected(connected),
    });
    this.draw();
  }

  private play(move: Move): void {
    const { live } = this;
    if (!live?.legal.includes(move) || this.dealing) return;
    const before = live.view;
    this.voice.clear();
    live.play(move);
    if (!reveals(before, move)) this.voice.say(moveReport(before, move, live.view));
  }

  private undo(): void {
    if (this.live?.legal.includes(UNDO)) this.play(UNDO);
    else this.voice.show("There is no move that can be undone.");
  }

  private finishingMove(): Move | undefined {
    const view = this.live?.legal.length ? this.live.view : undefined;
    return view?.game === "sunflower" ? finishingLine(view)[0] : undefined;
  }

  private async finish(): Promise<void> {
    for (let move = this.finishingMove(); move; move = this.finishingMove()) {
      this.live?.play(move);
      if (!prefersStillness()) await sleep(FINISHING_PACE);
    }
  }

  private async hint(): Promise<void> {
    const { live } = this;
    if (live?.attempt.mode !== "practice") return this.voice.show("Hints are for practice only.");
    this.voice.show("Thinking…", 60_000);
    await live.settle();
    const { id, seq } = live.attempt;
    const current = () => live.saved && live.attempt.seq === seq;
    await this.voice.trying(async () => {
      const reply = await poll<HintReply>(`attempts/${id}/hint/`, current);
      if (!reply?.hint || reply.seq !== seq) return;
      if (reply.hint.move) this.table.suggest(reply.hint.move);
      this.voice.show(hintText(live.view, reply.hint), HINT_TIME);
    });
  }

  private askToResign(): void {
    if (this.setup.mode !== "ranked") this.resign();
    else {
      this.dialog("resign").returnValue = "";
      this.dialog("resign").showModal();
    }
  }

  private resign(): void {
    this.voice.trying(async () => this.live?.resign());
  }

  private draw(): void {
    const { live, table } = this;
    const { game, mode, best } = this.setup;
    if (live && live.view !== table.view) table.show(live.view);
    this.input.refresh();
    const moves = game === "sunflower" && { Moves: live?.moves ?? 0 };
    this.scoreboard.show(table.view, { ...moves, Best: best });
    this.toolbar.show(mode, live, this.finishingMove() !== undefined);
    table.root.dataset.state = live ? (live.saved ? "saved" : "saving") : "waiting";

    // Only the server's word ends a game.
    const ended = live?.saved && live.attempt.status !== "playing" ? live.attempt : null;
    if (!this.curtain.showEnding(ended)) return;
    this.voice.clear();
    this.intro.dismiss();
    if (ended?.status === "won") table.celebrate();
  }
}
