import { formatPercent, gettext, ngettext } from "../../lib/i18n";
import type { Coach, WithFields } from "../../net/api";
import type { View } from "../../rules/view";
import type { CoachWords } from "../game";

export type SunflowerCoach = WithFields<Coach, "stages">;

export type Stage = SunflowerCoach["stages"][number];

/** In percentage points. A smaller fall of the chance needs no explaining. */
export const NOTABLE_FALL = 15;

/** A real chance was lost, and the coach blames no move for it. */
export function isUnexplainedLoss({ stages, key_moves }: SunflowerCoach, last: View): boolean {
  const highest = Math.max(...stages.map(({ chance }) => chance));
  const fall = highest - (stages.at(-1)?.chance ?? highest);
  return last.status !== "won" && !key_moves.length && fall >= NOTABLE_FALL;
}

function mistakesText(coach: SunflowerCoach, last: View): string {
  const count = coach.key_moves.length;
  if (count) return ngettext("%(count)s clear mistake.", "%(count)s clear mistakes.", count);
  return isUnexplainedLoss(coach, last)
    ? gettext("No clear mistake. Maybe bad luck.")
    : gettext("No clear mistake.");
}

export const coachWords: CoachWords = {
  isExact: () => false,

  verdict: (coach, view) => [
    gettext("The expert bot’s chance was %(chance)s.", { chance: formatPercent(coach.expected) }),
    mistakesText(coach as SunflowerCoach, view),
  ],
};
