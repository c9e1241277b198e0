/** The player's place on the board, kept in sight during a game. It asks the server nothing. */

import { h, setChildren } from "../lib/dom";
import { formatOrdinal, gettext } from "../lib/i18n";
import type { BoardMessage, Entry } from "../net/api";
import { type BoardNews, latestNews, onBoardNews } from "./board-news";

type Result = Pick<Entry, "score" | "moves">;

export interface Ranking {
  /** How many scores one band of a board's spread holds. */
  bandWidth: number;
  byMoves: boolean;
}

/**
 * The rank that a result would take if it joined the board now. Below the entries that a message
 * lists, only bands of scores are known, and those in the result's band are taken as evenly spread.
 */
export function rankFor(
  { score, moves }: Result,
  { entries, total, spread = {} }: Pick<BoardMessage, "entries" | "total" | "spread">,
  { bandWidth, byMoves }: Ranking,
): { rank: number; exact: boolean } {
  const ahead = entries.filter(
    (entry) => entry.score > score || (byMoves && entry.score === score && entry.moves < moves),
  ).length;
  const last = entries.at(-1);
  if (!last || ahead < entries.length || total === ahead) return { rank: ahead + 1, exact: true };

  const low = score - (score % bandWidth);
  const from = (lowest: number) =>
    Object.entries(spread).reduce((sum, [band, count]) => sum + (+band >= lowest ? count : 0), 0);
  const surelyAhead = Math.max(ahead, from(low + bandWidth));
  const unsure = Math.max(0, from(low) - surelyAhead);
  const high = Math.min(low + bandWidth - 1, last.score);
  const share = (high - score + (byMoves ? 0.5 : 0)) / (high - low + 1);
  return { rank: surelyAhead + Math.round(unsure * share) + 1, exact: !unsure };
}

/** Fills each `[data-live-place]`, or empties it while there is no place to show. */
export class LivePlace {
  private playing?: Result;

  constructor(
    private readonly root: HTMLElement,
    private readonly challenge: string | null,
  ) {
    onBoardNews(() => this.show(this.playing));
  }

  /** `playing` is the game so far, while it is under way. */
  show(playing?: Result): void {
    this.playing = playing;
    const news = latestNews(this.challenge);
    const [place, note] = (news && this.words(news)) ?? [];
    for (const label of this.root.querySelectorAll("[data-live-place]")) {
      if (label.textContent === (place ? `${place} ${note}` : "")) continue;
      setChildren(label, ...(place ? [h("strong", {}, place), " ", h("small", {}, note)] : []));
    }
  }

  private words({ board, league, place, isListed }: BoardNews): [string, string] | undefined {
    if (place) {
      const rank = formatOrdinal(place.rank);
      return [
        gettext("%(rank)s of %(total)s", { rank, total: place.total }),
        league?.name ?? gettext("Your place"),
      ];
    }
    if (!this.playing || isListed || board.voided) return;
    const { bandWidth, ranksMoves } = this.root.dataset;
    const ranking = { bandWidth: Number(bandWidth), byMoves: ranksMoves !== undefined };
    const { rank, exact } = rankFor(this.playing, board, ranking);
    const figures = { rank: formatOrdinal(rank), total: board.total + 1 };
    return [
      exact
        ? gettext("%(rank)s of %(total)s", figures)
        : gettext("About %(rank)s of %(total)s", figures),
      league
        ? gettext("at this score, in %(league)s", { league: league.name })
        : gettext("at this score"),
    ];
  }
}
