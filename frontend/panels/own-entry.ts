import type { Board, BoardMessage, Entry } from "../net/api";
import { get } from "../net/http";
import type { Place } from "./board-news";

/** It has no rank while it is off the board. */
export interface OwnResult extends Pick<Entry, "score" | "moves"> {
  rank?: number | null;
  won?: boolean;
}

/** Tells that challenge's boards, in every tab, how the player's game has ended. */
export function broadcastResult(challenge: string, result: OwnResult): void {
  const channel = channelFor(challenge);
  channel.postMessage(result);
  channel.close();
}

function channelFor(challenge: string): BroadcastChannel {
  return new BroadcastChannel(`result of ${document.body.dataset.player} at ${challenge}`);
}

interface Listener {
  /** Asks the socket for this result's rank in every message. */
  follow(result: Pick<Entry, "score" | "moves">): void;
  changed(): void;
}

/** The player's entry on a challenge's board, also when it is not among those that are sent. */
export class OwnEntry {
  entry: Entry | null = null;
  private readonly player = document.body.dataset.player;
  private readonly channel: BroadcastChannel;
  /** Followed even once it has been removed, so that its return is noticed. */
  private result?: OwnResult;
  /** How many shared its rank at the last count. None until the board has counted it. */
  private tied = 0;
  private hasHeard = false;

  constructor(
    private readonly challenge: string,
    private readonly listener: Listener,
  ) {
    this.channel = channelFor(challenge);
    this.channel.onmessage = ({ data }) => this.set(data);
  }

  /** What the server wrote on the board's element. */
  readPage(board: HTMLElement): void {
    if (board.dataset.entry) this.tied ||= 1;
    const result = board.dataset.entry ?? board.dataset.removed;
    if (result) this.set(JSON.parse(result));
  }

  receive(board: BoardMessage, isFirst: boolean): void {
    const listed = board.entries.find((entry) => entry.player === this.player);
    const isNew = listed && !this.result;
    if (listed) this.entry = this.result = listed;
    else if (board.total > board.entries.length) {
      if (this.mayHaveChanged(board, isFirst)) this.fetch();
    } else if (this.tied || board.voided) this.entry = null;
    this.tied = board.place?.tied ?? (listed ? this.tied || 1 : this.tied);
    if (board.place && this.entry) this.entry.rank = board.place.rank;
    this.hasHeard = true;
    if (isFirst || isNew) this.follow();
  }

  /** Another tab of the board is in view, so the next message will follow a gap. */
  missNews(): void {
    this.hasHeard = true;
  }

  placeOn({ place, total }: BoardMessage): Place | null {
    return this.entry && place?.tied ? { ...place, total, score: this.entry.score } : null;
  }

  close(): void {
    this.channel.close();
  }

  /** Anything may have happened during a gap. Otherwise a removal or a return shows in the tie. */
  private mayHaveChanged({ place }: BoardMessage, isFirst: boolean): boolean {
    if (isFirst) return this.hasHeard;
    if (!place) return false;
    return this.entry ? place.tied < this.tied : place.tied > this.tied;
  }

  private set(result: OwnResult | null): void {
    if (!this.player) return;
    this.result = result ?? this.result;
    const is_bot = "bot" in document.body.dataset;
    this.entry = result?.rank
      ? { attempt: null, won: false, is_bot, ...result, rank: result.rank, player: this.player }
      : null;
    this.follow();
    this.listener.changed();
  }

  private follow(): void {
    if (this.result) this.listener.follow({ score: this.result.score, moves: this.result.moves });
  }

  private async fetch(): Promise<void> {
    if (!this.player) return;
    const board = await get<Board>(`challenges/${this.challenge}/leaderboard/`).catch(() => null);
    if (board) this.set(board.me);
  }
}
