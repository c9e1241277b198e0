import { h } from "../lib/dom";
import { RequestError } from "../net/http";
import { PATIENCE } from "../net/live-attempt";

const NOTICE_TIME = 3_500;
const WARNING_TIME = 15_000;
/** A notice of more letters than this is set smaller, to fit the same room. */
const LONG = 105;

function write(toast: HTMLElement, text: string): void {
  toast.textContent = text;
  toast.hidden = !text;
  toast.classList.toggle("long", text.length > LONG);
}

/** What a table or a race tells the player: through its one live region, and on the screen when it matters. */
export class Announcer {
  private readonly region = h("div", {
    class: "visually-hidden",
    role: "log",
    "aria-live": "polite",
  });
  private readonly toast = h("p", { class: "toast", "aria-hidden": "true", hidden: true });
  private readonly outage = h("p", { class: "toast outage", hidden: true });
  private timer?: ReturnType<typeof setTimeout>;

  /** Its notices follow `anchor`. `noticeTime` is how long one usually stays. */
  constructor(
    anchor: HTMLElement,
    private readonly noticeTime = NOTICE_TIME,
  ) {
    anchor.append(this.region);
    anchor.after(h("div", { class: "toasts" }, this.outage, this.toast));
  }

  /** Each line is a new element, so that the same words are spoken again. */
  say(text: string): void {
    this.region.append(h("p", {}, text));
    while (this.region.childElementCount > 3) this.region.firstElementChild?.remove();
  }

  show(text: string, time = this.noticeTime): void {
    this.say(text);
    write(this.toast, text);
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
    const warning = h("p", { class: "toast warning", "aria-hidden": "true" });
    write(warning, text);
    this.toast.before(warning);
    setTimeout(() => warning.remove(), WARNING_TIME);
  }

  /** Stays for as long as it is so, and an empty text ends it. */
  showSaving(text: string): void {
    if (text === this.outage.textContent) return;
    write(this.outage, text);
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
