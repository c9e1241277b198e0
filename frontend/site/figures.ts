/** Keeps the figures beside a live board in step with it. They follow from its messages. */

import { formatNumber, formatOrdinal } from "../lib/i18n";
import type { BoardNews, Place } from "../panels/board-news";
import { drawSpread } from "./spread";

/** The share of the other players who did worse. */
function percentile({ rank, total, tied }: Place): number {
  return total > 1 ? Math.floor((100 * (total - (rank - 1 + tied))) / (total - 1)) : 0;
}

export function showFigures({ challenge, board, league, place, isListed }: BoardNews): void {
  const all = (selector: string) =>
    document.querySelectorAll<HTMLElement>(`[data-figures-of="${challenge}"] ${selector}`);
  for (const link of all("[data-in-league]")) {
    const { everyone = "", inLeague } = link.dataset;
    link.setAttribute("href", league ? `/leagues/${league.id}/${inLeague}` : everyone);
  }
  // The player's place comes with the next message.
  if (isListed && !place) return;
  for (const chart of all("[data-spread]")) drawSpread(chart, board.spread ?? {}, place?.score);
  if (!place) return;
  const figures = {
    rank: formatOrdinal(place.rank),
    total: formatNumber(place.total),
    league: league?.name ?? "",
    percentile: formatNumber(percentile(place) / 100, { style: "percent" }),
  };
  for (const [name, text] of Object.entries(figures)) {
    for (const figure of all(`[data-figure="${name}"]`)) figure.textContent = text;
  }
  for (const sentence of all("[data-among]")) {
    sentence.hidden = sentence.dataset.among !== (league ? "league" : "everyone");
  }
  for (const sentence of all("[data-needs-rivals]")) sentence.hidden = !percentile(place);
}
