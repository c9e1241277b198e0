import { h } from "../lib/dom";
import { gettext, ngettext } from "../lib/i18n";
import type { Summary } from "../net/api";
import { mountCountdown } from "../site/countdown";

/** One of today's dailies that is still to play, or else the time until the next. */
export function nextDeal(game: string, summary: Summary): HTMLElement {
  const { next_daily: daily, next_deal_in, streak } = summary;
  if (daily) {
    const name = { game: daily.title };
    const label = daily.under_way
      ? gettext("Continue today’s %(game)s", name)
      : gettext("Play today’s %(game)s", name);
    return h("a", { class: "button", href: daily.path }, label);
  }
  const timer = h("strong", { class: "countdown", role: "timer", "data-countdown": next_deal_in });
  const href = `/daily/${game}/`;
  const link = h("a", { class: "button", href, hidden: true }, gettext("Play the new deal"));
  const stake = streak
    ? ngettext(
        "Play it to keep your %(count)s-day streak.",
        "Play it to keep your %(count)s-day streak.",
        streak,
      )
    : "";
  // The countdown ticks only once it is in the page.
  queueMicrotask(() => mountCountdown(timer));
  return h("p", {}, gettext("Next deal in"), " ", timer, link, h("small", {}, stake));
}
