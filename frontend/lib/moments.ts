/** Writes moments in the reader's zone, with their 12 or 24 hours, in the order that pages use. */

import { language, pgettext } from "./i18n";

const HOUR = 3_600_000;

function timeOf(moment: Date): string {
  const { hourCycle } = new Intl.DateTimeFormat([], { hour: "numeric" }).resolvedOptions();
  const written = (shift: number) =>
    new Date(+moment + shift).toLocaleTimeString(language(), { timeStyle: "short", hourCycle });
  const time = written(0);
  // When the clocks go back, an hour comes twice.
  if (time !== written(HOUR) && time !== written(-HOUR)) return time;
  const zoned = { hour: "numeric", minute: "2-digit", timeZoneName: "short", hourCycle } as const;
  return moment.toLocaleTimeString(language(), zoned);
}

function partsOf(moment: Date): Record<"day" | "month" | "year", string> {
  const options = { day: "numeric", month: "short", year: "numeric" } as const;
  const parts = new Intl.DateTimeFormat(language(), options).formatToParts(moment);
  const part = (name: string) => parts.find(({ type }) => type === name)?.value ?? "";
  return { day: part("day"), month: part("month"), year: part("year") };
}

/** "16 Mar, 19:00" */
export function formatTime(moment: Date): string {
  const { day, month } = partsOf(moment);
  return pgettext("date", "%(day)s %(month)s, %(time)s", { day, month, time: timeOf(moment) });
}

/** By the names that `date_as` gives them on the server. */
export const FORMATS: Record<string, (moment: Date) => string> = {
  time: timeOf,
  short_day_and_time: formatTime,
  short_day: (moment) => pgettext("date", "%(day)s %(month)s %(year)s", partsOf(moment)),
  month: (moment) => moment.toLocaleDateString(language(), { month: "long", year: "numeric" }),
};
