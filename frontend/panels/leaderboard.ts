import { h, setChildren } from "../lib/dom";
import { formatNumber, gettext, ngettext, pgettext } from "../lib/i18n";
import { icon } from "../lib/icons";
import { animate } from "../lib/motion";
import type { Board, BoardMessage, Entry } from "../net/api";
import { get } from "../net/http";
import { Socket } from "../net/socket";

/** What the page knows of the player's own result. The socket then keeps its rank right. */
type OwnResult = Omit<Entry, "player" | "attempt">;

/** Tells that challenge's boards, in every tab, that the player has just earned a place. */
export function broadcastResult(challenge: string, entry: OwnResult): void {
  const channel = channelFor(`challenges/${challenge}/leaderboard/`);
  channel.postMessage(entry);
  channel.close();
}

function channelFor(board: string): BroadcastChannel {
  return new BroadcastChannel(`result of ${document.body.dataset.player} on ${board}`);
}

/** Mounts on the markup of `boards/live.html`. */
export class Leaderboard {
  private readonly player = document.body.dataset.player;
  private readonly total = h("span");
  private readonly status = h("span", { class: "leaderboard-status" }, gettext("Connecting"));
  private readonly body = h("tbody");
  private readonly scroller: HTMLElement;
  private readonly empty = h(
    "p",
    { class: "empty", hidden: true },
    gettext("No results yet. Be the first!"),
  );
  private rows = new Map<string, HTMLElement>();
  private board?: BoardMessage;
  private readonly socket: Socket<BoardMessage>;
  /** The player's entry, for when it is not among those sent. */
  private ownEntry: Entry | null = null;
  /** How many shared the player's rank in the last message. */
  private tied = 0;

  constructor(private readonly root: HTMLElement) {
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

    this.socket = new Socket(root.dataset.leaderboard ?? "", {
      message: (board, isFirst) => this.receive(board, isFirst),
      dropped: () => this.showStatus(false),
    });
    if (root.dataset.entry) this.setOwnResult(JSON.parse(root.dataset.entry));
    channelFor(root.dataset.boardPath ?? "").onmessage = ({ data }) => this.setOwnResult(data);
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
    const before = this.board;
    if (!isFirst && before && board.version < before.version) return;
    this.board = board;
    const listed = board.entries.find((entry) => entry.player === this.player);
    const newlyListed = listed && !this.ownEntry;
    if (listed) this.ownEntry = listed;
    else if (board.total === board.entries.length) this.ownEntry = null;
    else if (this.mayHaveChanged(board, isFirst, before)) this.fetchOwnEntry();
    if (board.place) {
      this.tied = board.place.tied;
      if (this.ownEntry) this.ownEntry.rank = board.place.rank;
    }
    if (isFirst || newlyListed) this.askForPlace();
    this.draw();
  }

  /** The player may have finished elsewhere during a gap, or one of their tie has been removed. */
  private mayHaveChanged(
    { place }: BoardMessage,
    isFirst: boolean,
    before?: BoardMessage,
  ): boolean {
    return isFirst ? Boolean(before) : Boolean(place && place.tied < this.tied);
  }

  private setOwnResult(entry: OwnResult | null | undefined): void {
    if (!this.player) return;
    this.ownEntry = entry ? { attempt: null, ...entry, player: this.player } : null;
    this.askForPlace();
    this.draw();
  }

  private askForPlace(): void {
    // A league's messages list every member.
    if (!this.ownEntry || !this.root.dataset.boardPath || !this.socket.ready) return;
    this.socket.send({ score: this.ownEntry.score, moves: this.ownEntry.moves });
  }

  private async fetchOwnEntry(): Promise<void> {
    const path = this.root.dataset.boardPath;
    if (!path || !this.player) return;
    const board = await get<Board>(path).catch(() => null);
    if (board) this.setOwnResult(board.me);
  }

  private draw(): void {
    if (!this.board) return;
    const entries = this.board.entries.slice(0, Number(this.root.dataset.limit ?? Infinity));
    if (this.ownEntry && !entries.some((entry) => entry.player === this.player)) {
      entries.push(this.ownEntry);
    }
    this.total.textContent = ngettext("%(count)s player", "%(count)s players", this.board.total);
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
