import { h, setChildren } from "../lib/dom";
import { gettext, ngettext } from "../lib/i18n";
import type { Attempt, Summary } from "../net/api";
import { get, persistently } from "../net/http";
import { type BoardNews, onBoardNews } from "./board-news";
import { broadcastResult } from "./own-entry";

function earned({ rank, total, new_best, streak }: Summary): string[] {
  return [
    rank && total ? gettext("Rank %(rank)s of %(total)s", { rank, total }) : "",
    new_best ? gettext("New best score") : "",
    streak ? ngettext("%(count)s-day streak", "%(count)s-day streak", streak) : "",
  ].filter(Boolean);
}

/** What an ended game has earned, or why it does not count. It follows the page's live board. */
export class Achievements {
  readonly root = h("div", { class: "achievements" });
  private summary?: Summary;

  constructor(
    private readonly attempt: Attempt,
    /** Hears a summary that has changed by more than its rank, with what to say of it. */
    private readonly changed: (summary: Summary, texts: string[]) => void,
  ) {
    if (attempt.challenge) onBoardNews((news) => this.follow(news));
  }

  show(summary: Summary): void {
    const { challenge, seq, view, moves, ending } = this.attempt;
    const result = { rank: summary.rank, score: view.score, moves, won: ending === "won" };
    if (challenge && seq) broadcastResult(challenge, result);
    if (!this.root.isConnected) return;
    this.draw(summary);
    this.changed(summary, summary.exclusion ? [summary.exclusion] : earned(summary));
  }

  private follow({ challenge, board, place, isListed, outdates }: BoardNews): void {
    const { summary } = this;
    if (!summary || !this.root.isConnected || challenge !== this.attempt.challenge) return;
    if (outdates && (board.voided || isListed !== Boolean(summary.rank))) this.fetch();
    else if (place && summary.rank) this.draw({ ...summary, rank: place.rank, total: place.total });
  }

  private async fetch(): Promise<void> {
    const path = `attempts/${this.attempt.id}/summary/`;
    const wanted = () => this.root.isConnected;
    const summary = await persistently(() => get<Summary>(path), wanted).catch(() => null);
    if (summary) this.show(summary);
  }

  private draw(summary: Summary): void {
    this.summary = summary;
    const badges = earned(summary).map((text) => h("span", { class: "badge warning" }, text));
    setChildren(
      this.root,
      badges.length > 0 && h("p", { class: "cluster" }, ...badges),
      summary.exclusion && h("p", { class: "message warning small" }, summary.exclusion),
    );
  }
}
