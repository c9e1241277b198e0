import { find, h } from "../lib/dom";
import { gettext } from "../lib/i18n";

const LAST_MINUTE = 60_000;
/** The server's clock may be a moment behind the page's, so the table asks more than once. */
const ASKS_AFTER = [1_200, 4_000, 15_000];

/** Says when a special's last minute begins, and has the table fetch the result when time is up. */
export function mountTableClock(clock: HTMLElement): void {
  const deadline = Date.now() + Number(find(clock, "[data-countdown]").dataset.countdown) * 1_000;
  const status = h("span", { class: "visually-hidden", role: "status" });
  const asks = [...ASKS_AFTER];
  clock.append(status);
  // Polled, since a long timer stops while a laptop sleeps.
  const interval = setInterval(() => {
    const left = deadline - Date.now();
    if (left <= LAST_MINUTE && !clock.classList.contains("urgent")) {
      clock.classList.add("urgent");
      if (left > 0) status.textContent = gettext("Less than a minute is left.");
    }
    const [next] = asks;
    if (next === undefined) clearInterval(interval);
    else if (-left >= next && asks.shift()) dispatchEvent(new Event("time-up"));
  }, 500);
}
