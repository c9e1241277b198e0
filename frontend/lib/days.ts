import { ngettext } from "./i18n";

const DAY = 86_400;

/** A wait in days, if it is too long to show as a clock. */
export function daysText(seconds: number): string | undefined {
  if (seconds < 2 * DAY) return undefined;
  return ngettext("%(count)s day", "%(count)s days", Math.round(seconds / DAY));
}
