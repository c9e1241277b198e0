import { h, setText } from "../lib/dom";
import { gettext } from "../lib/i18n";

const NOTICE_TIME = 10_000;

/** What the race tells its reader. The table has a live region of its own, for the cards. */
export class Notices {
  private readonly region = h("div", {
    class: "visually-hidden race-log",
    role: "log",
    "aria-live": "polite",
  });
  private readonly toast = h("p", { class: "toast warning", "aria-hidden": "true", hidden: true });
  private readonly outage = h("p", { class: "toast race-outage", role: "status" });
  private timer?: ReturnType<typeof setTimeout>;

  constructor(root: HTMLElement) {
    root.append(this.region, h("div", { class: "race-notices" }, this.outage, this.toast));
  }

  /** Each line is a new element, so that the same words are spoken again. */
  say(text: string): void {
    this.region.append(h("p", {}, text));
    while (this.region.childElementCount > 3) this.region.firstElementChild?.remove();
  }

  show(text: string): void {
    this.say(text);
    this.toast.textContent = text;
    this.toast.hidden = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clear(), NOTICE_TIME);
  }

  clear(): void {
    this.toast.hidden = true;
  }

  showConnection(connected: boolean): void {
    setText(this.outage, connected ? "" : gettext("Connection lost. Reconnecting."));
  }
}
