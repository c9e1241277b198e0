import { h } from "../lib/dom";
import { formatOrdinal, gettext, ngettext } from "../lib/i18n";
import type { Racer } from "./documents";
import { hiker } from "./hiker";
import { nameAndStrengthOf, placed } from "./racers";
import { pointsText } from "./words";

const MOST_ON_A_STEP = 4;

/**
 * The first three places. Those who tie share a step, and nobody stands there without a point.
 * It belongs on a `scene`, and its size follows the font's.
 */
export function podium(racers: Racer[], me = ""): HTMLElement {
  const places = placed(racers, "points").filter(({ racer }) => racer.points > 0);
  if (!places.length) return h("p", { class: "podium" }, gettext("Nobody made a move."));
  const steps = [1, 2, 3].map((rank) => {
    const sharing = places.filter((place) => place.rank === rank).map(({ racer }) => racer);
    return step(rank, sharing, me);
  });
  return h("ol", { class: "podium", "aria-label": gettext("Podium") }, ...steps);
}

function step(rank: number, racers: Racer[], me: string): HTMLElement | undefined {
  const [first] = racers;
  if (!first) return undefined;
  const shown = racers
    .toSorted((a, b) => Number(b.player === me) - Number(a.player === me))
    .slice(0, MOST_ON_A_STEP);
  const others = racers.length - shown.length;
  return h(
    "li",
    { "data-rank": rank },
    h(
      "p",
      { class: "podium-step" },
      h("strong", {}, formatOrdinal(rank)),
      h("span", {}, pointsText(first.points)),
    ),
    h("div", { class: "podium-hikers" }, ...shown.map(({ player }) => hiker(player, me))),
    h(
      "div",
      { class: "podium-names" },
      ...shown.map((racer) => h("p", {}, ...nameAndStrengthOf(racer))),
      others > 0 && h("p", {}, ngettext("and %(count)s other", "and %(count)s others", others)),
    ),
  );
}
