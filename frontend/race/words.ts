import { daysText } from "../lib/days";
import { formatNumber, formatPoints, gettext, ngettext } from "../lib/i18n";
import type { Race } from "./documents";

const HOUR = 3_600;

/** "4:05", "1:04:05", or whole days. */
export function clockText(seconds: number): string {
  const days = daysText(seconds);
  if (days) return days;
  const parts = [seconds / HOUR, (seconds / 60) % 60, seconds % 60].slice(seconds < HOUR ? 1 : 0);
  return parts
    .map((part, index) => formatNumber(Math.floor(part), { minimumIntegerDigits: index ? 2 : 1 }))
    .join(":");
}

export function roundText({ round, rounds }: Pick<Race, "round" | "rounds">): string {
  return gettext("Round %(round)s of %(rounds)s", { round, rounds });
}

/** Placing points, which may end in a half. */
export function pointsText(points: number): string {
  return Number.isInteger(points)
    ? ngettext("%(count)s point", "%(count)s points", points)
    : gettext("%(fraction)s points", { fraction: formatPoints(points) });
}
