import { find, h, pageData } from "../lib/dom";
import { get, poll, post } from "../net/http";
import type { Attempt, Replay, ReviewReply } from "../net/shapes";
import { button, enable } from "../panels/button";
import { Playback } from "../panels/playback";
import { ReviewPanel } from "../panels/review";
import { Scoreboard } from "../panels/scoreboard";
import { Voice } from "../panels/voice";
import type { Move, View } from "../rules/view";
import { listenForKeys } from "../table/keyboard";
import { moveName, moveReport } from "../table/speech";
import { Table } from "../table/table";

interface Setup {
  replay: Replay;
  /** Names the cards, in the way that starting a practice attempt expects. */
  deal: { attempt: string } | { challenge: string };
  own: boolean;
}

/** The page on which a finished game, or the solver's line, is watched and reviewed. */
export class ReplayScreen {
  private readonly setup = pageData<Setup>("setup");
  private readonly table: Table;
  private readonly voice: Voice;
  private readonly scoreboard: Scoreboard;
  private readonly playback: Playback;
  private readonly caption = h("p");
  private readonly retry = button("Retry from here", () => this.practise(), {
    kind: "small primary",
  });
  private readonly tabs = new Map<Replay, HTMLElement>();
  private line = this.setup.replay;
  private review?: ReviewPanel;

  constructor(private readonly root: HTMLElement) {
    const felt = find(root, ".card-table");
    const controls = find(root, ".playback");
    this.scoreboard = new Scoreboard(find(root, ".scoreboard"));
    this.playback = new Playback(controls, (at) => this.draw(at));
    controls.prepend(this.caption);
    this.table = new Table(felt, this.line.views[0] as View, false);
    this.voice = new Voice(felt);
    if (this.line.can_retry) find(root, "[data-lines]").append(this.retry);
    listenForKeys(() => this.playback.keys);
    this.watch(this.line);

    const { deal } = this.setup;
    if ("attempt" in deal) this.askForReview(deal.attempt);
  }

  private async askForReview(id: string): Promise<void> {
    const place = find(this.root, "[data-review]");
    const { replay } = this.setup;
    const reply = await poll<ReviewReply>(`attempts/${id}/review/`).catch((refused: Error) => {
      place.replaceChildren(
        h("p", {}, refused.message),
        button("Try again", () => this.askForReview(id)),
      );
    });
    if (!reply) return;
    this.review = new ReviewPanel(place, replay, (at, better) => this.visit(at, better));
    this.review.show(reply);
    this.review.point(this.playback.at);
    if (!reply.review?.best_line?.length) return;
    await this.voice.trying(async () => {
      this.offer(await get<Replay>(`attempts/${id}/replay/?line=best`));
    });
  }

  private offer(best: Replay): void {
    const { replay, own } = this.setup;
    this.tabs.set(
      replay,
      button(own ? "Your game" : "The game", () => this.watch(replay)),
    );
    this.tabs.set(
      best,
      button("Best line", () => this.watch(best)),
    );
    find(this.root, "[data-lines]").prepend(h("div", { class: "tabs" }, ...this.tabs.values()));
    this.markTab();
  }

  private markTab(): void {
    for (const [line, tab] of this.tabs) tab.ariaPressed = String(line === this.line);
  }

  private watch(line: Replay, at = 0): void {
    this.line = line;
    this.markTab();
    this.playback.load(line.moves.length, at);
  }

  private visit(at: number, better?: Move): void {
    this.watch(this.setup.replay, at);
    if (!better) return;
    this.table.suggest(better);
    this.caption.textContent = `Better: ${moveName(this.table.view, better)}.`;
    this.voice.say(this.caption.textContent);
    this.table.root.scrollIntoView({ block: "nearest" });
  }

  private draw(at: number): void {
    const { views, moves } = this.line;
    const view = views[at] as View;
    const [before, last, next] = [views[at - 1], moves[at - 1], moves[at]];
    if (before === this.table.view && last) this.voice.say(moveReport(before, last, view));
    this.table.show(view);
    this.scoreboard.show(view, { Move: at });
    this.caption.textContent = next ? `Next: ${moveName(view, next)}.` : "The game ended here.";
    this.review?.point(this.line === this.setup.replay ? at : null);
    enable(this.retry, view.status === "playing");
  }

  private practise(): void {
    const moves = this.line.moves.slice(0, this.playback.at);
    this.voice.trying(async () => {
      const { id } = await post<Attempt>("attempts/", { ...this.setup.deal, moves });
      location.assign(`/attempts/${id}/`);
    });
  }
}
