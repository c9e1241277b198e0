import { gettext, ngettext } from "../lib/i18n";
import { formatTime } from "../lib/moments";
import type { Race } from "./documents";

/** A race's settings, as sentences. `leagues` has the names of the reader's leagues. */
export function termsOf(race: Race, leagues: Record<string, string>): string[] {
  return [
    ngettext(
      "%(count)s round, with the same cards for everyone.",
      "%(count)s rounds, with the same cards for everyone.",
      race.rounds,
    ),
    ngettext("A round lasts %(count)s minute.", "A round lasts %(count)s minutes.", race.minutes),
    ...(race.state === "lobby" ? [startOf(race)] : []),
    race.allows_watching
      ? gettext("Those who finish a round may watch the others’ cards.")
      : gettext("Nobody sees another’s cards until the round ends."),
    audienceOf(race, leagues),
    ...(race.host && !race.host_plays
      ? [gettext("%(host)s is the host, and does not play.", { host: race.host })]
      : []),
  ];
}

function startOf({ ends_at }: Race): string {
  return ends_at
    ? gettext("It starts on %(time)s.", { time: formatTime(new Date(ends_at)) })
    : gettext("It starts when the host says.");
}

function audienceOf({ league, listed }: Race, leagues: Record<string, string>): string {
  if (listed) return gettext("It is listed on the home page, for anyone to join.");
  if (!league) return gettext("Only those who have the link can join.");
  return leagues[league]
    ? gettext("Only members of %(league)s can join.", { league: leagues[league] })
    : gettext("Only members of one league can join.");
}
