import { h, setChildren } from "../lib/dom";
import { gettext, ngettext } from "../lib/i18n";
import type { BoardMessage, Challenge, Entry } from "../net/api";
import { get, RequestError, withRetries } from "../net/http";
import { Socket } from "../net/socket";
import { type Place, publishNews } from "./board-news";
import { BoardRows } from "./board-rows";
import { type CompanyMessage, MemberLists, type Members, showPlaying } from "./company";
import { chosenLeague, dropLeague, type League, LeagueTabs, setLeagues } from "./league-tabs";
import { OwnEntry } from "./own-entry";

/** A tab may cut a longer name short, so the board gives it in full. */
const SHORT_NAME = 14;

function placeAmong(entries: Entry[], { rank, score }: Entry): Place {
  const tied = entries.filter((entry) => entry.rank === rank).length;
  return { rank, score, tied, total: entries.length };
}

/** Mounts on the markup of `boards/live.html`. It has one socket, for the tab in view. */
export class Leaderboard {
  private readonly player = document.body.dataset.player;
  private readonly title = h("bdi", { class: "league-name", hidden: true });
  private readonly total = h("span");
  private readonly status = h("span", { class: "leaderboard-status" });
  private readonly rows: BoardRows;
  private readonly empty = h("p", { class: "empty", hidden: true });
  private readonly memberLists = new MemberLists();
  private readonly panel: HTMLElement;
  private readonly challenge: string;
  /** A league's own page needs none, since its messages list every member. */
  private readonly own?: OwnEntry;
  private tabs?: LeagueTabs;
  /** The tab in view, unless that is Everyone. */
  private league?: League;
  private socket?: Socket<BoardMessage | CompanyMessage>;
  private board?: BoardMessage;
  private members?: Members;
  private playing = 0;
  private voidReason?: string;
  /** What the rest of the page was last told, apart from figures. */
  private told: string;

  /** A browser cannot tell a refused socket from a lost one, so `mayBeRefused` hears of both. */
  constructor(
    private readonly root: HTMLElement,
    private readonly mayBeRefused: () => void,
  ) {
    const { challenge = "", leagueVersion } = root.dataset;
    this.challenge = challenge;
    this.told =
      leagueVersion ?? String(["voided", "replaced", "entry"].map((key) => this.has(key)));
    this.rows = new BoardRows(this.has("ranksMoves"));
    const header = h("header", {}, this.total, this.status);
    this.panel = h(
      "div",
      {},
      this.title,
      header,
      this.rows.root,
      this.empty,
      this.memberLists.root,
    );
    setChildren(root, this.panel);
    if (!leagueVersion) {
      this.own = new OwnEntry(challenge, {
        follow: (result) => !this.league && this.socket?.ready && this.socket.send(result),
        changed: () => this.show(),
      });
    }
    this.update();
  }

  /** Reads its element, at first and when the page around it has been fetched again. */
  update(): void {
    const { leagues } = this.root.dataset;
    if (leagues || this.tabs) {
      setLeagues(JSON.parse(leagues ?? "[]"));
      this.tabs ??= new LeagueTabs(this.panel, () => this.connect());
      if (!this.tabs.root.isConnected) this.panel.before(this.tabs.root);
    }
    this.connect();
    this.own?.readPage(this.root);
    this.show();
    showPlaying(this.challenge, this.playing);
  }

  close(): void {
    this.socket?.close();
    this.own?.close();
    this.tabs?.close();
  }

  private has(flag: string): boolean {
    return flag in this.root.dataset;
  }

  private connect(): void {
    const league = this.tabs && chosenLeague();
    if (this.socket && league?.id === this.league?.id) return;
    this.league = league;
    if (league) this.own?.missNews();
    if (this.socket) this.clear();
    this.title.textContent = league?.name ?? "";
    this.title.hidden = !league || league.name.length <= SHORT_NAME;
    this.status.textContent = gettext("Connecting");
    const path = league ? `/ws/${this.routeIn(league)}` : (this.root.dataset.leaderboard ?? "");
    this.socket = new Socket(path, {
      message: (message, isFirst) =>
        "version" in message ? this.receive(message, isFirst) : this.receiveCompany(message),
      dropped: (isDismissed) => {
        this.showStatus(false);
        if (league) this.checkMembership(league);
        else if (isDismissed || !this.own) this.mayBeRefused();
      },
    });
  }

  /** The panel keeps its height until the next board comes, so that the page does not jump twice. */
  private clear(): void {
    this.socket?.close();
    this.panel.style.minHeight = `${this.panel.offsetHeight}px`;
    this.board = this.members = undefined;
    this.total.textContent = "";
    delete this.status.dataset.live;
    this.empty.hidden = true;
    this.rows.show([]);
    this.memberLists.show(undefined, false);
  }

  private routeIn({ id }: League): string {
    return `leagues/${id}/challenges/${this.challenge}/leaderboard/`;
  }

  private async checkMembership(league: League): Promise<void> {
    const error = await get(this.routeIn(league)).catch((error) => error);
    if (error instanceof RequestError && !error.temporary) dropLeague(league);
  }

  private showStatus(live: boolean): void {
    this.status.dataset.live = String(live);
    this.status.textContent = live ? gettext("Live") : gettext("Reconnecting");
    // It would soon be untrue.
    if (!live) this.receiveCompany({ playing: {} });
  }

  private receive(board: BoardMessage, isFirst: boolean): void {
    this.showStatus(true);
    if (isFirst && this.has("company")) this.socket?.send({ company: true });
    if (!isFirst && this.board && board.version < this.board.version) return;
    this.board = board;
    // Only a final board names its attempts.
    if (board.voided || board.entries[0]?.attempt) this.root.dataset.final = "";
    if (!this.league) this.own?.receive(board, isFirst);
    this.show();
    // A page that keeps itself up to date gives the reason beside the board.
    if (board.voided && !this.root.closest("[data-changes-in]")) this.fetchVoidReason();
  }

  private receiveCompany(message: CompanyMessage): void {
    if ("members" in message) {
      this.members = message.members;
      this.showMembers();
    } else {
      this.playing = message.playing[this.challenge] ?? 0;
      showPlaying(this.challenge, this.playing);
    }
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
    const { board, challenge, league } = this;
    if (!board) return;
    const own = league ? undefined : this.own;
    const mine = own ? own.entry : board.entries.find(({ player }) => player === this.player);
    this.draw(board, mine);
    const isListed = Boolean(mine);
    const facts = String(this.own ? [board.voided, board.replaced, isListed] : board.version);
    const outdates = facts !== this.told;
    this.told = facts;
    const place = own ? own.placeOn(board) : mine ? placeAmong(board.entries, mine) : null;
    publishNews({ challenge, board, league, isListed, outdates, place });
  }

  private whyEmpty({ voided }: BoardMessage): string {
    if (this.voidReason)
      return gettext("This deal was cancelled: %(reason)s", { reason: this.voidReason });
    if (voided) return gettext("This deal was cancelled, so it has no results.");
    return this.has("closed") ? gettext("No results.") : gettext("No results yet. Be the first!");
  }

  private draw(board: BoardMessage, mine?: Entry | null): void {
    const entries = board.entries.slice(0, Number(this.root.dataset.limit ?? Infinity));
    if (mine && !entries.some((entry) => entry.player === this.player)) entries.push(mine);
    const players = ngettext("%(count)s player", "%(count)s players", board.total);
    this.total.textContent = board.total ? players : "";
    this.empty.textContent = entries.length ? "" : this.whyEmpty(board);
    this.empty.hidden = entries.length > 0;
    this.rows.show(entries);
    this.showMembers();
    this.panel.style.minHeight = "";
  }

  private showMembers(): void {
    const isOver = this.board?.voided || !this.has("company");
    this.memberLists.show(isOver ? undefined : this.members, this.has("closed"));
  }
}
