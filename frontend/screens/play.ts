import type { Game } from "../games/game";
import { find, mountAll } from "../lib/dom";
import { gettext, pgettext } from "../lib/i18n";
import { prefersReducedMotion } from "../lib/motion";
import { sleep } from "../lib/time";
import type { Attempt, NewAttempt } from "../net/api";
import { post, withRetries } from "../net/http";
import { Leftovers } from "../net/leftovers";
import { LiveAttempt, PLAYED_ELSEWHERE } from "../net/live-attempt";
import { leftByOtherPages } from "../net/unsent-moves";
import { Announcer } from "../panels/announcer";
import { onBoardNews } from "../panels/board-news";
import { DealKinds } from "../panels/deal-kinds";
import { HINT_TIME, type HintSource, Hints } from "../panels/hints";
import { Intro } from "../panels/intro";
import { LivePlace } from "../panels/live-place";
import { type EndingPanel, Overlay } from "../panels/overlay";
import { SAVING, savingText } from "../panels/saving";
import { Scoreboard } from "../panels/scoreboard";
import { mountSheet, showConfirmation } from "../panels/sheet";
import { mountNameForm, takeFreshDeal } from "../panels/start";
import { targetFigure } from "../panels/target";
import { Toolbar } from "../panels/toolbar";
import { type Move, UNDO } from "../rules/view";
import { holdPageWhile } from "../site/at-rest";
import { cue } from "../table/cues";
import { DOUBLE_PRESS_TIME, ignoreRestOfPress, watchPresses } from "../table/double-press";
import { Input } from "../table/input";
import { type Keys, listenForKeys } from "../table/keyboard";
import { Table } from "../table/table";
import type { PlaySetup } from "./play-setup";

const FINISH_STEP_TIME = 70;
const CARD_LOADING = gettext("The next card is still loading.");
/** Each of these goes away when it is pressed, and uncovers something else. */
const COVERING_BUTTONS = ".overlay button, .intro button, [method=dialog] button";

/** For a page that has more to do than hold a table, and may put the table out of sight. */
export interface Surroundings {
  /** In place of the usual result. */
  endingPanel: EndingPanel;
  /** While this is false, the table's keys do nothing. */
  isInUse(): boolean;
  /** Moves that were shown have been refused. */
  lost(explanation: string): void;
}

/** The page on which a game is played: it joins the table to the attempt on the server. */
export class PlayScreen {
  private readonly table: Table;
  private readonly input: Input;
  private readonly announcer: Announcer;
  private readonly hints: Hints;
  private readonly scoreboard: Scoreboard;
  private readonly place: LivePlace;
  private readonly intro: Intro;
  private readonly overlay: Overlay;
  private readonly toolbar: Toolbar;
  private readonly kinds?: DealKinds;
  private live?: LiveAttempt;
  /** The request that starts, ends or restores a game. Nothing else is done until it settles. */
  private pending?: { text: string; settled: Promise<void> };
  private finishable = false;
  private readonly leftovers = new Leftovers((loss) => this.lost(loss));

  private readonly actions = {
    finish: () => this.finish(),
    result: () => this.overlay.show(),
    undo: () => this.undo(),
    hint: () => this.hint(this.game.coach ? "coach" : "solver"),
    peek: () => this.hint("solver"),
    newDeal: () => this.askFirst("new-deal", this.live?.underWay, () => this.newDeal()),
    resign: () =>
      this.askFirst("resign", this.live?.underWay || this.setup.rules.one_attempt, () =>
        this.resign(),
      ),
    help: () => this.dialog("help").showModal(),
    settings: () => this.dialog("device-settings").showModal(),
    focusTable: () => this.table.focus(),
  };

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly setup: PlaySetup,
    private readonly surroundings?: Surroundings,
  ) {
    const { rules, attempt, challenge } = setup;
    const tableRoot = find(root, ".card-table");
    this.overlay = new Overlay(find(root, ".overlay"), game, rules.new_deal, {
      ...this.actions,
      endingPanel: surroundings?.endingPanel,
      target: setup.target,
      say: (text) => this.announcer.say(text),
      setBestScore: (score) => {
        this.setup.best = score;
        this.draw();
      },
    });
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    this.place = new LivePlace(root, challenge);
    this.intro = new Intro(find(root, ".intro"), setup.game, this.actions.focusTable);
    const offered = {
      undo: rules.free_undo || game.rules.allowsUndo,
      hint: rules.hints && Boolean(game.coach),
      peek: rules.hints,
      newDeal: rules.new_deal,
    };
    this.toolbar = new Toolbar(find(root, ".actions"), offered, this.actions);
    if (setup.kinds) this.kinds = new DealKinds(root, setup.kinds, this.actions);
    this.table = new Table(tableRoot, game, attempt?.view ?? game.rules.faceDown, true);
    this.announcer = new Announcer(tableRoot);
    this.hints = new Hints(this.table, this.announcer);
    mountSheet(root, this.announcer);
    this.input = new Input(this.table, {
      active: () => Boolean(this.live && !this.live.attempt.over),
      play: (move) => this.play(move),
      say: (text) => this.announcer.say(text),
      refuse: (reason) => this.announcer.show(reason),
    });

    watchPresses();
    root.addEventListener(
      "click",
      ({ target }) => {
        if ((target as Element).closest(COVERING_BUTTONS)) ignoreRestOfPress();
      },
      true,
    );
    listenForKeys(() => (surroundings?.isInUse() === false ? {} : this.keys()));
    onBoardNews(({ board }) => {
      if (board.voided) this.live?.catchUp();
    });
    addEventListener("focus", () => this.catchUp());
    holdPageWhile(() =>
      Boolean(this.pending || this.leftovers.isSending || this.live?.saved === false),
    );
    addEventListener("time-up", () => this.live?.catchUp());
    addEventListener(
      "beforeunload",
      (event) => this.live?.hasUnsentMoves && event.preventDefault(),
    );
    root.querySelector("[data-start]")?.addEventListener("click", () => {
      this.start(`challenges/${challenge}/attempt/`);
    });
    mountAll("[data-name-form]", mountNameForm);

    const isFresh = attempt && takeFreshDeal();
    if (isFresh) this.dealAfterForm(attempt);
    else if (attempt) this.resume(attempt);
    else if (rules.new_deal) this.newDeal();
    if (attempt && this.kinds?.isUnwanted(attempt))
      Promise.resolve(this.pending?.settled).then(this.actions.newDeal);
    this.catchUpOnLeftMoves(attempt?.id);
    this.draw();
    // A newcomer needs the room for the first rule more than for a welcome.
    if (!isFresh)
      Promise.resolve(this.pending?.settled).then(() => showConfirmation(this.announcer));
  }

  /** Plays an attempt that was started elsewhere. */
  async deal(attempt: Attempt): Promise<void> {
    await this.pending?.settled;
    if (attempt.id === this.live?.attempt.id) return this.live.catchUp();
    this.table.deal(attempt.view);
    this.resume(attempt);
  }

  /** Turns the cards face down until the next deal. Moves that are on their way still go. */
  clear(): void {
    this.live?.close();
    this.live = undefined;
    this.table.show(this.game.rules.faceDown);
    this.draw();
  }

  catchUp(): void {
    this.live?.catchUp();
    if (!this.pending) this.catchUpOnLeftMoves();
  }

  private dialog(id: string): HTMLDialogElement {
    return find(this.root, `#${id}`);
  }

  private keys(): Keys {
    const { help, undo, hint, peek, finish } = this.actions;
    const { live, pending } = this;
    // Space, pressed straight after New deal, is meant for the new cards.
    if (pending && this.setup.rules.new_deal) {
      const isFresh = () => this.live?.attempt.id !== live?.attempt.id && !this.live?.underWay;
      const draw = () => isFresh() && this.keys()[" "]?.();
      return { " ": () => pending.settled.then(draw) };
    }
    const playing = live && !live.attempt.over;
    return {
      "?": help,
      ...(playing && { ...this.input.keys, u: undo, h: hint, p: peek, a: finish }),
    };
  }

  private request(text: string, run: () => Promise<unknown>): void {
    ignoreRestOfPress();
    this.pending ??= {
      text,
      settled: this.announcer.waitFor(text, run).finally(() => {
        this.pending = undefined;
      }),
    };
  }

  private askFirst(question: string, matters: boolean | undefined, act: () => void): void {
    if (this.pending) this.announcer.show(this.pending.text);
    else if (!matters) act();
    else {
      const dialog = this.dialog(question);
      dialog.onsubmit = ({ submitter }) => {
        if (submitter?.matches("[value=yes]")) act();
      };
      dialog.showModal();
      ignoreRestOfPress();
    }
  }

  /** The press that sent the form was on another page, so its place is unknown: all must wait. */
  private dealAfterForm(attempt: Attempt): void {
    this.request(gettext("Dealing…"), async () => {
      this.table.deal(attempt.view);
      await sleep(DOUBLE_PRESS_TIME);
      this.open(attempt);
      this.table.focus();
      this.announcer.say(gettext("The cards are dealt."));
    });
  }

  /** Moves that an earlier page left unsent come first, since new ones would take their place. */
  private resume(attempt: Attempt): void {
    const left = leftByOtherPages(attempt.id).filter((moves) => moves.attempt === attempt.id);
    if (!left.length) this.open(attempt);
    else this.request(SAVING, async () => this.open((await this.leftovers.send(left)) ?? attempt));
  }

  private catchUpOnLeftMoves(exceptAttempt?: string): void {
    this.leftovers.sendAll(() => this.live?.catchUp(), exceptAttempt);
  }

  private lost(explanation: string): void {
    if (this.surroundings?.isInUse() === false) this.surroundings.lost(explanation);
    else this.announcer.warn(explanation);
  }

  private newDeal(): void {
    this.start("attempts/", () => ({
      game: this.setup.game,
      replaces: this.live?.attempt.id ?? null,
      replaces_seq: this.live?.attempt.seq,
    }));
  }

  private start(path: string, body?: () => NewAttempt): void {
    this.request(gettext("Dealing…"), async () => {
      await this.live?.untilSaved();
      const wanted = body?.();
      const ask = (more?: NewAttempt) => post<Attempt>(path, { ...wanted, ...more });
      const attempt = await withRetries(
        () => this.kinds?.deal(ask) ?? ask(),
        this.setup.rules.one_attempt,
      );
      this.setAddress(`/play/${attempt.game}/`);
      this.table.deal(attempt.view);
      this.overlay.hide();
      this.open(attempt);
      ignoreRestOfPress();
      if (!attempt.seq) this.announcer.say(gettext("The cards are dealt."));
      else if (attempt.id === wanted?.replaces) this.announcer.warn(PLAYED_ELSEWHERE);
      else this.announcer.warn(gettext("You had already begun this game somewhere else."));
    });
  }

  /** Where the table deals by itself, a reload or the Back button must still find this game. */
  private setAddress(path: string): void {
    if (this.setup.rules.new_deal) history.replaceState(null, "", path);
  }

  private open(attempt: Attempt): void {
    this.live?.close();
    this.announcer.clear();
    if (this.kinds) this.setup.best = this.kinds.show(attempt, this.setup.best);
    this.live = new LiveAttempt(attempt, this.game.rules, this.setup.rules.free_undo, {
      changed: () => this.draw(),
      revealed: (before, move, after) => {
        this.announcer.clear(CARD_LOADING);
        this.announcer.say(this.game.speech.report(before, move, after));
      },
      corrected: (reason) => this.announcer.show(reason),
      lost: (explanation) => this.lost(explanation),
      reconnected: () => this.announcer.say(gettext("Connected again.")),
    });
    this.draw();
  }

  private play(move: Move): void {
    const { live, pending } = this;
    if (!live?.legal.includes(move)) return;
    if (pending || live.awaits(move)) {
      this.announcer.show(pending?.text ?? CARD_LOADING);
      return;
    }
    const before = live.view;
    const reveals = live.reveals(move);
    this.announcer.clear();
    this.intro.dismiss();
    live.play(move);
    if (!reveals) this.announcer.say(this.game.speech.report(before, move, live.view));
  }

  private undo(): void {
    if (this.live?.legal.includes(UNDO)) this.input.play(UNDO);
    else this.input.refuse(this.whyNoUndo());
  }

  private whyNoUndo(): string {
    const { live } = this;
    if (!live?.moves) return gettext("There is no move to undo.");
    if (this.setup.rules.free_undo || (live.saved && live.attempt.legal.includes(UNDO)))
      return gettext("Your earlier moves are still loading.");
    return this.game.rules.allowsUndo
      ? gettext("A move that dealt or turned up a card cannot be undone.")
      : gettext("In this game, moves can be undone only in practice.");
  }

  private finishingMove(): Move | undefined {
    return this.live?.legal.length ? this.game.rules.finishingLine(this.live.view)[0] : undefined;
  }

  private async finish(): Promise<void> {
    if (!this.finishable) {
      this.announcer.show(gettext("The game cannot finish itself while you have moves to choose."));
    }
    for (let move = this.finishingMove(); move && !this.pending; move = this.finishingMove()) {
      this.live?.play(move);
      if (this.table.view.status === "won") cue("win");
      if (!prefersReducedMotion()) await sleep(FINISH_STEP_TIME);
    }
  }

  private hint(source: HintSource): void {
    if (this.live && this.setup.rules.hints) {
      this.intro.dismiss();
      this.hints.ask(this.live, source);
    } else this.announcer.show(gettext("Hints are for practice only."));
  }

  private resign(): void {
    this.request(gettext("Resigning…"), async () => this.live?.resign());
  }

  private offerFinish(finishable: boolean): void {
    if (finishable && !this.finishable) {
      const offer = gettext(
        "The game is as good as won. Press Finish, or the A key, to play it out.",
      );
      this.announcer.show(offer, HINT_TIME);
    }
    this.finishable = finishable;
  }

  private draw(): void {
    const { live, table } = this;
    if (live && live.view !== table.view) table.show(live.view);
    this.input.refresh();
    const { best, target } = this.setup;
    this.scoreboard.show(this.game.scoring.figures(table.view, live?.moves ?? 0));
    if (target) this.scoreboard.show([targetFigure(target)]);
    else if (best !== undefined)
      this.scoreboard.show([{ id: "best", label: pgettext("best score", "Best"), value: best }]);
    this.place.show(
      live && !live.attempt.over ? { score: live.view.score, moves: live.moves } : undefined,
    );
    this.offerFinish(this.finishingMove() !== undefined);
    this.toolbar.show(live, this.finishable);
    this.announcer.showSaving(live ? savingText(live) : "");
    table.root.dataset.state = live ? (live.saved ? "saved" : "saving") : "waiting";

    // A game has ended only when the server says so.
    const ended = live?.saved && live.attempt.status !== "playing" ? live.attempt : null;
    if (!this.overlay.showEnding(ended)) return;
    this.announcer.clear();
    this.intro.dismiss();
    ignoreRestOfPress();
    if (ended?.over) this.setAddress(`/attempts/${ended.id}/`);
    if (ended?.status === "won") table.celebrate();
  }
}
