/** The coach's sum: expected + luck − mistakes − forfeited = score. */

import { formatChange, gettext } from "../../lib/i18n";
import type { Coach, WithFields } from "../../net/api";
import type { CoachWords } from "../game";

export type SummitCoach = WithFields<Coach, "luck" | "mistakes" | "forfeited" | "exact" | "moves">;

export type Sum = Pick<SummitCoach, "expected" | "luck" | "mistakes" | "forfeited">;

/**
 * Whole numbers that still add up to the score. What rounding leaves over goes to a term that the
 * game really has, and never to `expected`, which everyone who plays the deal should see alike.
 */
export function roundedSum({ expected, luck, mistakes, forfeited }: Sum, score: number): Sum {
  const sum = {
    expected: Math.round(expected),
    luck: Math.round(luck),
    mistakes: Math.round(mistakes),
    forfeited: Math.round(forfeited),
  };
  const over = sum.expected + sum.luck - sum.mistakes - sum.forfeited - score;
  if (luck) sum.luck -= over;
  else sum[forfeited > mistakes ? "forfeited" : "mistakes"] += over;
  return sum;
}

export const coachWords: CoachWords = {
  isExact: (coach) => Boolean(coach.exact),

  verdict(coach, { score }) {
    const { expected, luck, mistakes, forfeited } = roundedSum(coach as SummitCoach, score);
    return [
      gettext("Expected %(points)s.", { points: expected }),
      gettext("Luck %(points)s.", { points: formatChange(luck) }),
      gettext("Mistakes %(points)s.", { points: formatChange(-mistakes) }),
      ...(forfeited ? [gettext("Stopping %(points)s.", { points: formatChange(-forfeited) })] : []),
    ];
  },
};
