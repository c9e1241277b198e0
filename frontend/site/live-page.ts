import { backoff, sleep } from "../lib/time";
import { noteVersion } from "../net/version";
import { onBoardNews } from "../panels/board-news";
import { patch } from "./patch";
import type { Widgets } from "./widgets";

const TIMEOUT = 35_000;
/** A crowd's requests are spread over this long for each player on a board, within these bounds. */
const SPREAD = { each: 10, least: 1_000, most: 30_000 };

/**
 * Fetches the page again when it may have stopped being true: at the time that the server gave in
 * `data-changes-in`, or when one of its boards says so.
 */
export class LivePage {
  private changesAt = Infinity;
  private crowd = 0;
  private isStale = false;
  private isFetching = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly widgets: Widgets,
  ) {
    this.readDeadline();
    onBoardNews(({ board, outdates }) => {
      this.crowd = Math.max(this.crowd, board.total);
      if (outdates) this.refresh(board.voided ? this.crowd : 0);
    });
    // Polled, since a long timer stops while a laptop sleeps.
    setInterval(() => Date.now() >= this.changesAt && this.refresh(this.crowd), 1_000);
    document.addEventListener("visibilitychange", () => this.isStale && this.refresh());
  }

  /** `crowd` is how many others may be doing the same. A tab that is out of sight waits. */
  async refresh(crowd = 0): Promise<void> {
    this.isStale = true;
    this.changesAt = Infinity;
    if (this.isFetching) return;
    this.isFetching = true;
    const spread = Math.min(SPREAD.least + SPREAD.each * crowd, SPREAD.most);
    for (let failures = 0; this.isStale && this.root.isConnected && !document.hidden; ) {
      await sleep(Math.random() * spread);
      this.isStale = false;
      await this.fetch().catch(() => {
        this.isStale = true;
        return sleep(backoff(2 + failures++));
      });
    }
    this.isFetching = false;
  }

  private async fetch(): Promise<void> {
    const response = await fetch(location.href, {
      cache: "no-store",
      redirect: "manual",
      headers: { "X-Refresh": "1" },
      signal: AbortSignal.timeout(TIMEOUT),
    });
    noteVersion(response);
    if (response.type === "opaqueredirect") return this.giveWayTo("[data-when-signed-out]");
    if (!response.ok && response.status !== 404) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // The header names the player too.
    if (page.body.dataset.player !== document.body.dataset.player) return location.reload();
    const fresh = page.querySelector("[data-changes-in]");
    if (!fresh) return this.giveWayTo("[data-when-gone]");
    // Parsed without scripts, their contents have become elements.
    for (const fallback of fresh.querySelectorAll("noscript")) fallback.remove();
    patch(this.root, fresh, (element) => this.widgets.keyOf(element));
    this.readDeadline();
    this.widgets.update();
  }

  /** To the page's own notice, or else to whatever the server now answers. */
  private giveWayTo(selector: string): void {
    const notice = document.querySelector<HTMLTemplateElement>(selector);
    if (notice) this.root.replaceWith(notice.content);
    else location.reload();
    this.widgets.update();
  }

  private readDeadline(): void {
    this.changesAt = Date.now() + Number(this.root.dataset.changesIn) * 1_000;
  }
}
