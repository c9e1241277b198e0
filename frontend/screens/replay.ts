import type { Game, ReviewContent } from "../games/game";
import { find, h, setChildren } from "../lib/dom";
import { gettext, pgettext } from "../lib/i18n";
import type { Attempt, NewAttempt, Replay, Review } from "../net/api";
import { get, poll, post } from "../net/http";
import { Announcer } from "../panels/announcer";
import { button, enable } from "../panels/button";
import { Playback } from "../panels/playback";
import { betterMoveText, lockedNotice } from "../panels/review";
import { Scoreboard } from "../panels/scoreboard";
import type { Move, View } from "../rules/view";
import { listenForKeys } from "../table/keyboard";
import { Table } from "../table/table";

export interface ReplaySetup {
  replay: Replay;
  /** Names the cards, in the way that starting a practice attempt expects. */
  deal: { attempt: string } | { challenge: string };
  own: boolean;
}

/** The page on which a finished game, or the solver's line, is watched and reviewed. */
export class ReplayScreen {
  private readonly table: Table;
  private readonly announcer: Announcer;
  private readonly scoreboard: Scoreboard;
  private readonly playback: Playback;
  private readonly caption = h("p");
  private readonly retry = button(gettext("Retry from here"), () => this.practise(), {
    kind: "small primary",
  });
  private readonly tabs = new Map<Replay, HTMLElement>();
  private line: Replay;
  private review?: ReviewContent;
  private retrying = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    private readonly setup: ReplaySetup,
  ) {
    this.line = setup.replay;
    const tableRoot = find(root, ".card-table");
    const controls = find(root, ".playback");
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    this.playback = new Playback(controls, (at) => this.draw(at));
    controls.prepend(this.caption);
    this.table = new Table(tableRoot, game, this.line.views[0] as View, false);
    this.announcer = new Announcer(tableRoot);
    if (this.line.can_retry) find(root, "[data-lines]").append(this.retry);
    listenForKeys(() => this.playback.keys);
    this.showLine(this.line);

    const { deal } = this.setup;
    if ("attempt" in deal) this.askForReview(deal.attempt);
  }

  private async askForReview(id: string): Promise<void> {
    const panel = find(this.root, "[data-review]");
    const { replay } = this.setup;
    const reply = await poll<Review>(`attempts/${id}/review/`).catch((error: Error) => {
      panel.replaceChildren(
        h("p", {}, error.message),
        button(gettext("Try again"), () => this.askForReview(id)),
      );
    });
    if (!reply) return;
    this.review = this.game.review(reply, replay, (at, better) => this.showPosition(at, better));
    setChildren(panel, ...this.review.children, ...(reply.review ? [] : lockedNotice(reply)));
    this.review.onPosition?.(this.playback.at);
    if (!reply.review?.best_line?.length) return;
    await this.announcer.showingErrors(async () => {
      this.addTabs(await get<Replay>(`attempts/${id}/replay/?line=best`));
    });
  }

  private addTabs(best: Replay): void {
    const { replay, own } = this.setup;
    this.tabs.set(
      replay,
      button(own ? gettext("Your game") : gettext("The game"), () => this.showLine(replay)),
    );
    this.tabs.set(
      best,
      button(gettext("Best line"), () => this.showLine(best)),
    );
    find(this.root, "[data-lines]").prepend(h("div", { class: "tabs" }, ...this.tabs.values()));
    this.markTab();
  }

  private markTab(): void {
    for (const [line, tab] of this.tabs) tab.ariaPressed = String(line === this.line);
  }

  private showLine(line: Replay, at = 0): void {
    this.line = line;
    this.markTab();
    this.playback.load(line.moves.length, at);
  }

  private showPosition(at: number, better?: Move): void {
    this.showLine(this.setup.replay, at);
    if (!better) return;
    this.table.suggest(better);
    this.caption.textContent = betterMoveText(this.game.speech, this.table.view, better);
    this.announcer.say(this.caption.textContent);
    this.table.root.scrollIntoView({ block: "nearest" });
  }

  private draw(at: number): void {
    const { speech, scoring } = this.game;
    const { views, moves } = this.line;
    const view = views[at] as View;
    const [before, last, next] = [views[at - 1], moves[at - 1], moves[at]];
    if (before === this.table.view && last) this.announcer.say(speech.report(before, last, view));
    this.table.show(view);
    this.scoreboard.show([
      ...scoring.figures(view, null),
      { id: "move", label: pgettext("number of a move", "Move"), value: at },
    ]);
    this.caption.textContent = next
      ? gettext("Next: %(instruction)s", { instruction: speech.instruction(view, next) })
      : gettext("The game ended here.");
    this.review?.onPosition?.(this.line === this.setup.replay ? at : null);
    enable(this.retry, view.status === "playing");
  }

  private async practise(): Promise<void> {
    if (this.retrying) return;
    this.retrying = true;
    const body: NewAttempt = {
      ...this.setup.deal,
      moves: this.line.moves.slice(0, this.playback.at),
    };
    await this.announcer.waitFor(gettext("Dealing…"), async () => {
      // After a success the button stays spent, since the next page may be slow to come.
      const { id } = await post<Attempt>("attempts/", body).catch((error) => {
        this.retrying = false;
        throw error;
      });
      location.assign(`/attempts/${id}/`);
    });
  }
}
