import { h, setChildren } from "../lib/dom";
import { formatNumber, gettext, ngettext, pgettext } from "../lib/i18n";
import { icon } from "../lib/icons";
import { animate } from "../lib/motion";
import type { BoardMessage, Challenge, Entry } from "../net/api";
import { get, withRetries } from "../net/http";
import { Socket } from "../net/socket";
import { publishNews } from "./board-news";
import { OwnEntry } from "./own-entry";

/** Mounts on the markup of `boards/live.html`. */
export class Leaderboard {
  private readonly player = document.body.dataset.player;
  private readonly total = h("span");
  private readonly status = h("span", { class: "leaderboard-status" }, gettext("Connecting"));
  private readonly body = h("tbody");
  private readonly scroller: HTMLElement;
  private readonly empty = h("p", { class: "empty", hidden: true });
  private rows = new Map<string, HTMLElement>();
  private board?: BoardMessage;
  private readonly socket: Socket<BoardMessage>;
  private readonly challenge: string;
  /** A league's board needs none, since its messages list every member. */
  private readonly own?: OwnEntry;
  private voidReason?: string;
  /** What the rest of the page was last told, apart from figures. */
  private told: string;

  /** A browser cannot tell a refused socket from a lost one, so `mayBeRefused` hears of both. */
  constructor(
    private readonly root: HTMLElement,
    mayBeRefused: () => void,
  ) {
    const heading = (text: string, kind?: string) => h("th", { scope: "col", class: kind }, text);
    const head = h(
      "tr",
      {},
      heading(pgettext("place on a board", "Rank")),
      heading(gettext("Player")),
      heading(gettext("Score"), "number"),
      this.showsMoves && heading(gettext("Moves"), "number"),
    );
    const table = h("table", {}, h("thead", {}, head), this.body);
    this.scroller = h("div", { class: "leaderboard-rows", hidden: true }, table);
    setChildren(root, h("header", {}, this.total, this.status), this.scroller, this.empty);

    const { leaderboard = "", challenge = "", leagueVersion } = root.dataset;
    this.challenge = challenge;
    this.told =
      leagueVersion ?? String(["voided", "replaced", "entry"].map((key) => key in root.dataset));
    this.socket = new Socket(leaderboard, {
      message: (board, isFirst) => this.receive(board, isFirst),
      dropped: () => {
        this.showStatus(false);
        if (leagueVersion) mayBeRefused();
      },
    });
    if (leagueVersion) return;
    this.own = new OwnEntry(challenge, {
      follow: (result) => this.socket.ready && this.socket.send(result),
      changed: () => this.show(),
    });
    this.own.readPage(root);
  }

  /** The page around it has been fetched again. */
  update(): void {
    this.own?.readPage(this.root);
    this.show();
  }

  close(): void {
    this.socket.close();
    this.own?.close();
  }

  private get showsMoves(): boolean {
    return "ranksMoves" in this.root.dataset;
  }

  private showStatus(live: boolean): void {
    this.status.dataset.live = String(live);
    this.status.textContent = live ? gettext("Live") : gettext("Reconnecting");
  }

  private receive(board: BoardMessage, isFirst: boolean): void {
    this.showStatus(true);
    if (!isFirst && this.board && board.version < this.board.version) return;
    this.board = board;
    this.own?.receive(board, isFirst);
    this.show();
    // A page that keeps itself up to date gives the reason beside the board.
    if (board.voided && !this.root.closest("[data-changes-in]")) this.fetchVoidReason();
  }

  /** A message has none, since staff may correct it while the board stays as it is. */
  private async fetchVoidReason(): Promise<void> {
    const path = `challenges/${this.challenge}/`;
    this.voidReason = (
      await withRetries(() => get<Challenge>(path)).catch(() => null)
    )?.void_reason;
    this.show();
  }

  private show(): void {
    const { board, own, challenge } = this;
    if (!board) return;
    this.draw(board);
    const isListed = Boolean(own?.entry);
    const facts = String(own ? [board.voided, board.replaced, isListed] : board.version);
    const outdates = facts !== this.told;
    this.told = facts;
    publishNews({ challenge, board, isListed, outdates, place: own?.placeOn(board) ?? null });
  }

  private whyEmpty({ voided }: BoardMessage): string {
    if (this.voidReason)
      return gettext("This deal was voided: %(reason)s", { reason: this.voidReason });
    if (voided) return gettext("This deal was voided, so it has no results.");
    return "closed" in this.root.dataset
      ? gettext("No results.")
      : gettext("No results yet. Be the first!");
  }

  private draw(board: BoardMessage): void {
    const entries = board.entries.slice(0, Number(this.root.dataset.limit ?? Infinity));
    const own = this.own?.entry;
    if (own && !entries.some((entry) => entry.player === this.player)) entries.push(own);
    this.total.textContent = ngettext("%(count)s player", "%(count)s players", board.total);
    this.empty.textContent = entries.length ? "" : this.whyEmpty(board);
    this.empty.hidden = entries.length > 0;
    this.scroller.hidden = entries.length === 0;

    const focused = this.body.querySelector(":focus")?.getAttribute("href");
    const tops = new Map([...this.rows].map(([player, row]) => [player, row.offsetTop]));
    this.rows = new Map(entries.map((entry) => [entry.player, this.row(entry)]));
    setChildren(this.body, ...this.rows.values());
    if (focused) this.body.querySelector<HTMLElement>(`[href="${focused}"]`)?.focus();
    if (tops.size) this.slideFrom(tops);
  }

  private slideFrom(tops: Map<string, number>): void {
    for (const [player, row] of this.rows) {
      const top = tops.get(player);
      if (top === row.offsetTop) continue;
      const translate = top === undefined ? "-2rem 0" : `0 ${top - row.offsetTop}px`;
      animate(row, { translate: [translate, "0 0"] }, { duration: 500 });
    }
  }

  private row({ rank, player, score, moves, won, attempt }: Entry): HTMLElement {
    const profile = `/players/${encodeURIComponent(player)}/`;
    const points = attempt
      ? h(
          "a",
          { href: `/attempts/${attempt}/review/`, title: gettext("Watch this game") },
          formatNumber(score),
        )
      : formatNumber(score);
    return h(
      "tr",
      { class: player === this.player && "me" },
      h("td", {}, h("span", { class: "rank", "data-rank": rank }, formatNumber(rank))),
      h("td", { class: "player" }, h("a", { href: profile }, h("bdi", {}, player))),
      h("td", { class: "number" }, won && icon("flag", gettext("Won")), points),
      this.showsMoves && h("td", { class: "number" }, formatNumber(moves)),
    );
  }
}
