import type { Remark, ReviewContent, Reviewer, ShowPosition } from "../games/reviewer";
import { type Child, find, h, setChildren } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { formatTime } from "../lib/moments";
import type { Replay, Review } from "../net/api";
import { button } from "./button";
import { note } from "./review";

const LABELS = { coach: gettext("Coach"), hindsight: gettext("Hindsight") };
const WAITING = {
  coach: gettext("The coach is studying this game…"),
  hindsight: gettext("The solver is studying this game…"),
};

type Tab = keyof typeof LABELS;

export interface ReviewListener {
  showPosition: ShowPosition;
  /** Another tab is open, or the open one has its content. */
  changed(): void;
  say(text: string): void;
}

/** The coach's review and the one in hindsight. Each fills in when its answer comes. */
export class ReviewTabs {
  open: Tab;
  private readonly contents: Partial<Record<Tab, ReviewContent>> = {};
  private readonly buttons = new Map<Tab, HTMLElement>();
  private readonly bar = h("div", { class: "tabs" });
  private readonly verdict: HTMLElement;
  private readonly details: HTMLElement;
  /** Why a tab that is still empty is taking so long, or has stopped waiting. */
  private trouble: Child[] = [];
  private isWaiting = true;

  constructor(
    root: HTMLElement,
    private readonly reviewer: Reviewer,
    private readonly replay: Replay,
    private readonly givesPuzzles: boolean,
    private readonly listener: ReviewListener,
  ) {
    this.verdict = find(root, "[data-summary]");
    this.details = find(root, "[data-review]");
    for (const tab of Object.keys(LABELS) as Tab[]) {
      this.buttons.set(
        tab,
        button(LABELS[tab], () => this.choose(tab)),
      );
    }
    this.bar.append(...this.buttons.values());
    if (reviewer.coach) this.verdict.before(this.bar);
    this.open = reviewer.coach && location.hash !== "#hindsight" ? "coach" : "hindsight";
    this.draw();
  }

  hear(reply: Review): void {
    const { contents, reviewer, replay, listener } = this;
    const before = contents[this.open];
    if (reply.state !== "pending") contents.hindsight ??= this.hindsight(reply);
    if (reply.coach && reviewer.coach && !contents.coach) {
      const content = reviewer.coach(reply.coach, replay, listener.showPosition);
      // Resigning makes no puzzle.
      const hasPuzzle = reply.coach.key_moves.some(({ move }) => move !== null);
      if (this.givesPuzzles && hasPuzzle) content.details?.push(puzzlesLink());
      contents.coach = content;
    } else if (!reply.coach && !reply.coach_pending && this.bar.isConnected) {
      this.bar.remove();
      this.open = "hindsight";
      this.draw();
    }
    if (contents[this.open] === before) return;
    this.draw();
    listener.changed();
    listener.say(this.verdict.querySelector("h2")?.textContent ?? "");
  }

  wait(remark?: string): void {
    this.setTrouble(true, remark && note(remark));
  }

  fail(reason: string, retry: () => void): void {
    const again = button(gettext("Try again"), retry, { kind: "small" });
    this.setTrouble(false, h("p", {}, reason), again);
    if (!this.contents[this.open]) this.listener.say(reason);
  }

  remark(at: number): Remark | undefined {
    return this.contents[this.open]?.remark?.(at);
  }

  onPosition(at: number | null): void {
    this.contents[this.open]?.onPosition?.(at);
    for (const mistake of this.details.querySelectorAll<HTMLElement>("[data-at]")) {
      mistake.ariaCurrent = String(mistake.dataset.at === String(at));
    }
  }

  private setTrouble(isWaiting: boolean, ...trouble: Child[]): void {
    this.isWaiting = isWaiting;
    this.trouble = trouble;
    if (!this.contents[this.open]) this.draw();
  }

  private hindsight(reply: Review): ReviewContent {
    const content = this.reviewer.hindsight(reply, this.replay, this.listener.showPosition);
    if (!reply.unlocks_at) return content;
    const text = gettext(
      "Others are still playing these cards. Hindsight, the best line and practice open on %(time)s.",
      { time: formatTime(new Date(reply.unlocks_at)) },
    );
    return {
      verdict: [h("h2", {}, gettext("Hindsight opens later")), h("p", {}, text)],
      details: [...content.verdict, ...(content.details ?? [])],
    };
  }

  /** The address names the tab, so that a reload or Back returns to it. */
  private choose(tab: Tab): void {
    this.open = tab;
    history.replaceState(null, "", tab === "coach" ? location.pathname : `#${tab}`);
    this.draw();
    this.listener.changed();
  }

  private draw(): void {
    for (const [tab, element] of this.buttons) element.ariaPressed = String(tab === this.open);
    const waiting = this.isWaiting && h("p", { class: "studying" }, WAITING[this.open]);
    const content = this.contents[this.open] ?? { verdict: [waiting, ...this.trouble] };
    setChildren(this.verdict, ...content.verdict);
    setChildren(this.details, ...(content.details ?? []));
  }
}

function puzzlesLink(): HTMLElement {
  const label = gettext("Practise your mistakes as puzzles");
  return h("p", {}, h("a", { class: "button small", href: "/puzzles/" }, label));
}
