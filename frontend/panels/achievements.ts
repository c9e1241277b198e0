import { h, setChildren } from "../lib/dom";
import { gettext, ngettext } from "../lib/i18n";
import type { Attempt, Summary } from "../net/api";
import { get, persistently } from "../net/http";
import { type BoardNews, latestNews, onBoardNews } from "./board-news";
import { chosenLeague, hasLeagues, LeagueTabs } from "./league-tabs";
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
  private readonly panel = h("div");
  private readonly tabs?: LeagueTabs;
  private summary?: Summary;

  constructor(
    private readonly attempt: Attempt,
    /** Hears a summary that has changed by more than its rank, with what to say of it. */
    private readonly changed: (summary: Summary, texts: string[]) => void,
  ) {
    this.root.append(this.panel);
    if (!attempt.challenge) return;
    onBoardNews((news) => this.follow(news));
    if (attempt.seq && hasLeagues()) {
      this.tabs = new LeagueTabs(this.panel, () => this.draw());
      this.root.prepend(this.tabs.root);
    }
  }

  show(summary: Summary): void {
    const { challenge, seq, view, moves, ending } = this.attempt;
    const result = { rank: summary.rank, score: view.score, moves, won: ending === "won" };
    if (challenge && seq) broadcastResult(challenge, result);
    if (!this.root.isConnected) return;
    this.summary = summary;
    this.draw();
    this.changed(summary, summary.exclusion ? [summary.exclusion] : earned(summary));
  }

  private follow({ challenge, board, league, place, isListed, outdates }: BoardNews): void {
    const { summary } = this;
    if (!summary || !this.root.isConnected || challenge !== this.attempt.challenge) return;
    if (outdates && (board.voided || isListed !== Boolean(summary.rank))) this.fetch();
    else if (place && summary.rank) {
      if (!league) this.summary = { ...summary, rank: place.rank, total: place.total };
      this.draw();
    }
  }

  private async fetch(): Promise<void> {
    const path = `attempts/${this.attempt.id}/summary/`;
    const wanted = () => this.root.isConnected;
    const summary = await persistently(() => get<Summary>(path), wanted).catch(() => null);
    if (summary) this.show(summary);
  }

  private draw(): void {
    if (!this.summary) return;
    const { rank, exclusion } = this.summary;
    if (this.tabs) this.tabs.root.hidden = !(rank && hasLeagues());
    const badges = this.badges(this.summary);
    setChildren(
      this.panel,
      badges.length > 0 && h("p", { class: "cluster" }, ...badges),
      rank !== null && this.justAhead(),
      exclusion && h("p", { class: "message warning small" }, exclusion),
    );
  }

  /** In a league, where the names are those of friends. */
  private justAhead(): HTMLElement | undefined {
    const { league, place, board } = latestNews(this.attempt.challenge) ?? {};
    if (!league || !place || league.id !== chosenLeague()?.id) return;
    // The board lists only its leaders.
    const at = board?.entries.findIndex(({ rank }) => rank === place.rank) ?? 0;
    const ahead = board?.entries[at - 1];
    if (!ahead) return;
    const rival = { player: `\u2068${ahead.player}\u2069`, score: ahead.score };
    return h("p", { class: "small" }, gettext("Just ahead: %(player)s, with %(score)s", rival));
  }

  /** The rank is among those whose tab is in view. A league's waits for its board. */
  private badges(summary: Summary): HTMLElement[] {
    const badge = (text: string) => h("span", { class: "badge warning" }, text);
    const league = summary.rank ? chosenLeague() : undefined;
    if (!league) return earned(summary).map(badge);
    const news = latestNews(this.attempt.challenge);
    const place = news?.league?.id === league.id ? news.place : null;
    const texts = earned({ ...summary, rank: null, ...place });
    // Translators: Stands for "Rank 2 of 5" until the figures come.
    const waiting = gettext("Rank …");
    return (place ? texts : [waiting, ...texts]).map(badge);
  }
}
