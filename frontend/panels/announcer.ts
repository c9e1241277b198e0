import { h } from "../lib/dom";
import { gettext } from "../lib/i18n";
import { RequestError } from "../net/http";

const NOTICE_TIME = 3_500;

/** What the table tells the player: through its one live region, and on the screen when it matters. */
export class Announcer {
  private readonly region = h("div", {
    class: "visually-hidden",
    role: "log",
    "aria-live": "polite",
  });
  private readonly toast = h("p", { class: "toast", "aria-hidden": "true", hidden: true });
  private readonly outage = h(
    "p",
    { class: "toast outage", hidden: true },
    gettext("Connection lost. Your moves are kept while we reconnect."),
  );
  private timer?: ReturnType<typeof setTimeout>;

  constructor(table: HTMLElement) {
    table.append(this.region, h("div", { class: "toasts" }, this.outage, this.toast));
  }

  /** Each line is a new element, so that the same words are spoken again. */
  say(text: string): void {
    this.region.append(h("p", {}, text));
    if (this.region.childElementCount > 3) this.region.firstElementChild?.remove();
  }

  show(text: string, time = NOTICE_TIME): void {
    this.say(text);
    this.toast.textContent = text;
    this.toast.hidden = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clear(), time);
  }

  clear(): void {
    this.toast.hidden = true;
  }

  connected(connected: boolean): void {
    if (this.outage.hidden === connected) return;
    this.outage.hidden = connected;
    this.say(connected ? gettext("Connected again.") : gettext("Connection lost. Reconnecting."));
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
