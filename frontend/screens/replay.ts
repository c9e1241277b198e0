import type { Game } from "../games/game";
import type { Remark, Reviewer } from "../games/reviewer";
import { find, h, setChildren } from "../lib/dom";
import { gettext, pgettext, sentences } from "../lib/i18n";
import { prefersReducedMotion } from "../lib/motion";
import type { Attempt, NewAttempt, Replay, Review } from "../net/api";
import { get, post, RequestError, withRetries } from "../net/http";
import { followReview } from "../net/reviews";
import { Announcer } from "../panels/announcer";
import { button, enable } from "../panels/button";
import { Playback } from "../panels/playback";
import { betterMoveText } from "../panels/review";
import { ReviewTabs } from "../panels/review-tabs";
import { Scoreboard } from "../panels/scoreboard";
import type { Move, View } from "../rules/view";
import { ignoreRestOfPress, watchPresses } from "../table/double-press";
import { listenForKeys } from "../table/keyboard";
import { Table } from "../table/table";

const SLOW_REVIEW_TIME = 12_000;

export interface ReplaySetup {
  replay: Replay;
  /** Names the cards, in the way that starting a practice attempt expects. */
  deal: { attempt: string } | { challenge: string };
  own: boolean;
  /** This game's mistakes become the reader's puzzles. */
  gives_puzzles?: boolean;
}

/** The page on which a finished game, or the solver's line, is watched and reviewed. */
export class ReplayScreen {
  private readonly table: Table;
  private readonly announcer: Announcer;
  private readonly scoreboard: Scoreboard;
  private readonly playback: Playback;
  private readonly caption = h("p");
  private readonly retry = button(gettext("Retry from here"), () => this.practise(), {
    kind: "small",
  });
  private readonly lineButtons = new Map<Replay, HTMLElement>();
  private readonly lineSwitch = h("div", { class: "tabs", hidden: true });
  private readonly review?: ReviewTabs;
  private line: Replay;
  private bestLine?: Promise<void>;
  private retrying = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly game: Game,
    reviewer: Reviewer,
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
    setChildren(find(root, ".actions"), this.lineSwitch, this.line.can_retry && this.retry);
    listenForKeys(() => this.playback.keys);
    watchPresses();

    const { deal, replay, gives_puzzles = false } = setup;
    if ("attempt" in deal) {
      this.review = new ReviewTabs(root, reviewer, replay, gives_puzzles, {
        showPosition: (at, better) => this.showPosition(at, better),
        changed: () => this.followTab(),
        say: (text) => this.announcer.say(text),
      });
      this.askForReview(deal.attempt, this.review);
    }
    this.showLine(this.line);
  }

  private async askForReview(id: string, review: ReviewTabs): Promise<void> {
    const hear = (reply: Review) => {
      review.hear(reply);
      if (reply.review?.best_line?.length) this.bestLine ??= this.fetchBestLine(id);
    };
    review.wait();
    const timer = setTimeout(
      () =>
        review.wait(gettext("This is taking longer than usual. You can watch the game meanwhile.")),
      SLOW_REVIEW_TIME,
    );
    try {
      await followReview(id, hear);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      review.fail(error.message, () => this.askForReview(id, review));
    } finally {
      clearTimeout(timer);
    }
  }

  private fetchBestLine(id: string): Promise<void> {
    return this.announcer.showingErrors(async () => {
      const best = await withRetries(() => get<Replay>(`attempts/${id}/replay/?line=best`));
      const { replay, own } = this.setup;
      for (const [line, label] of [
        [replay, own ? gettext("Your game") : gettext("The game")],
        [best, gettext("Best line")],
      ] as const) {
        this.lineButtons.set(
          line,
          button(label, () => this.showLine(line)),
        );
      }
      this.lineSwitch.append(...this.lineButtons.values());
      this.drawLineSwitch();
    });
  }

  /** The best line knows the hidden cards, so it belongs to hindsight. */
  private drawLineSwitch(): void {
    this.lineSwitch.hidden = this.review?.open !== "hindsight" || !this.lineButtons.size;
    for (const [line, each] of this.lineButtons) each.ariaPressed = String(line === this.line);
  }

  private followTab(): void {
    if (this.review?.open === "coach" && this.line !== this.setup.replay) {
      this.showLine(this.setup.replay);
    }
    this.drawLineSwitch();
    this.draw(this.playback.at);
  }

  private showLine(line: Replay, at = 0): void {
    this.line = line;
    this.drawLineSwitch();
    this.playback.load(line.moves.length, at);
  }

  private showPosition(at: number, better?: Move): void {
    this.showLine(this.setup.replay, at);
    if (!better) return;
    this.table.suggest(better);
    const text = betterMoveText(this.game.speech, this.table.view, better);
    this.setCaption(this.review?.remark(at), text);
    this.announcer.say(text);
    // The page may scroll, and bring something else under the finger.
    ignoreRestOfPress();
    find(this.root, ".play-area").scrollIntoView({
      block: "nearest",
      behavior: prefersReducedMotion() ? "instant" : "smooth",
    });
  }

  private setCaption(remark: Remark | undefined, text: string): void {
    const badge = remark && h("span", { class: `badge ${remark.tone ?? ""}` }, remark.text);
    setChildren(this.caption, badge, badge && " ", text);
  }

  private draw(at: number): void {
    const { speech, scoring } = this.game;
    const { views, moves } = this.line;
    const view = views[at] as View;
    const [before, last, next] = [views[at - 1], moves[at - 1], moves[at]];
    const isGame = this.line === this.setup.replay;
    const remark = isGame && last ? this.review?.remark(at - 1) : undefined;
    if (before === this.table.view && last) {
      this.announcer.say(sentences(speech.report(before, last, view), remark?.text));
    }
    this.table.show(view);
    this.scoreboard.show([
      ...scoring.figures(view, null),
      { id: "move", label: pgettext("number of a move", "Move"), value: at },
    ]);
    this.setCaption(
      remark,
      next
        ? gettext("Next: %(instruction)s", { instruction: speech.instruction(view, next) })
        : gettext("The game ended here."),
    );
    this.review?.onPosition(isGame ? at : null);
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
