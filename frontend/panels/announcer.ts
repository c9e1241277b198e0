import { h } from "../lib/dom";
import { RequestError } from "../net/http";
import { PATIENCE } from "../net/live-attempt";

const NOTICE_TIME = 3_500;
const WARNING_TIME = 15_000;

/** What the table tells the player: through its one live region, and on the screen when it matters. */
export class Announcer {
  private readonly region = h("div", {
    class: "visually-hidden",
    role: "log",
    "aria-live": "polite",
  });
  private readonly toast = h("p", { class: "toast", "aria-hidden": "true", hidden: true });
  private readonly outage = h("p", { class: "toast outage", hidden: true });
  private readonly banners = h("div", { class: "banners" }, this.outage);
  private timer?: ReturnType<typeof setTimeout>;

  constructor(table: HTMLElement) {
    table.append(this.region, this.banners, h("div", { class: "toasts" }, this.toast));
  }

  /** Each line is a new element, so that the same words are spoken again. */
  say(text: string): void {
    this.region.append(h("p", {}, text));
    while (this.region.childElementCount > 3) this.region.firstElementChild?.remove();
  }

  show(text: string, time = NOTICE_TIME): void {
    this.say(text);
    this.toast.textContent = text;
    this.toast.hidden = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clear(), time);
  }

  /** Given a text, it clears only that one. */
  clear(text = this.toast.textContent): void {
    if (text === this.toast.textContent) this.toast.hidden = true;
  }

  /** For what must not be missed: the next move does not clear it. */
  warn(text: string): void {
    this.say(text);
    const warning = h("p", { class: "toast warning", "aria-hidden": "true" }, text);
    this.banners.append(warning);
    setTimeout(() => warning.remove(), WARNING_TIME);
  }

  /** Stays for as long as it is so, and an empty text ends it. */
  showSaving(text: string): void {
    if (text === this.outage.textContent) return;
    this.outage.textContent = text;
    this.outage.hidden = !text;
    // Above the other lines, so that the last is still what the last move did.
    if (text) this.region.prepend(h("p", {}, text));
  }

  /** Runs a request like `showingErrors`, and says what is going on if it takes a while. */
  async waitFor(text: string, request: () => Promise<unknown>): Promise<void> {
    const timer = setTimeout(() => this.show(text, 60 * NOTICE_TIME), PATIENCE);
    await this.showingErrors(request).finally(() => clearTimeout(timer));
    this.clear(text);
  }

  /** Runs a request, and shows its refusal if there is one. */
  async showingErrors(request: () => Promise<unknown>): Promise<void> {
    try {
      await request();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.show(error.message, 3 * NOTICE_TIME);
    }
  }
}
