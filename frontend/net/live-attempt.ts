import type { Rules } from "../games/game";
import { gettext } from "../lib/i18n";
import { MoveHistory } from "../rules/move-history";
import { type Move, UNDO, type View } from "../rules/view";
import type { Attempt, Refusal, Replay } from "./api";
import { get, post } from "./http";
import { MoveTransport } from "./move-transport";

const MAX_BATCH = 200;
const PLAYED_ELSEWHERE = gettext(
  "This game was continued in another tab or on another device. You are now up to date.",
);

export interface Listener {
  changed(): void;
  /** The server has shown the cards that `move` was waiting for. */
  revealed(before: View, move: Move, after: View): void;
  /** The game is not where this tab thought it was. */
  corrected(reason: string): void;
  connected(connected: boolean): void;
}

/** An attempt as the server last confirmed it, plus the moves still on their way there. */
export class LiveAttempt {
  private confirmed: MoveHistory;
  private predicted: MoveHistory;
  private queue: Move[] = [];
  private connected = true;
  private sending?: Promise<void>;
  private readonly transport: MoveTransport;

  constructor(
    public attempt: Attempt,
    private readonly rules: Rules,
    private readonly freeUndo: boolean,
    private readonly listener: Listener,
  ) {
    this.confirmed = this.predicted = new MoveHistory(rules, attempt.view, attempt.moves);
    this.transport = new MoveTransport(attempt.id, {
      received: (latest) => this.receiveUpdate(latest),
      connected: (connected) => {
        this.connected = connected;
        listener.connected(connected);
      },
    });
    if (attempt.over) this.transport.close();
  }

  get view(): View {
    return this.predicted.view;
  }

  get moves(): number {
    return this.predicted.moves;
  }

  get legal(): Move[] {
    return this.attempt.over ? [] : this.predicted.legalMoves(this.freeUndo);
  }

  get saved(): boolean {
    return this.queue.length === 0;
  }

  /** Closing the page now would lose moves. */
  get hasUnsentMoves(): boolean {
    return !this.saved && !this.connected;
  }

  reveals(move: Move): boolean {
    return this.predicted.reveals(move);
  }

  /** Shows a legal move at once, and sends it in its turn. */
  play(move: Move): void {
    this.queue.push(move);
    this.predicted = this.predicted.after(move);
    this.sending ??= this.sendQueue();
    this.listener.changed();
  }

  async untilSaved(): Promise<void> {
    await this.sending;
  }

  async resign(): Promise<void> {
    await this.untilSaved();
    this.resetTo(await post<Attempt>(`attempts/${this.attempt.id}/resign/`));
  }

  catchUp(): void {
    if (!this.attempt.over) this.transport.fetchAttempt();
  }

  close(): void {
    this.transport.close();
  }

  /** Fetches the views that undo leads back to, when this tab did not see them played. */
  private async loadHistory(): Promise<void> {
    await this.untilSaved();
    const { id, seq, moves, legal } = this.attempt;
    if (this.confirmed.reachesDeal || !legal.includes(UNDO)) return;
    const replay = await get<Replay>(`attempts/${id}/replay/`).catch(() => null);
    // A move made meanwhile may or may not be in the replay.
    if (!this.saved || seq !== this.attempt.seq) return this.loadHistory();
    if (replay?.moves.length !== moves) return;
    this.confirmed = MoveHistory.fromDeal(this.rules, replay.views, replay.moves);
    this.predict();
  }

  /** One batch at a time: one sent ahead could land on a move made from another device. */
  private async sendQueue(): Promise<void> {
    while (this.queue.length) {
      const moves = this.nextBatch();
      this.receiveReply(moves, await this.transport.send({ seq: this.attempt.seq, moves }));
    }
    this.sending = undefined;
  }

  /** The server takes a move that reveals a card only as the last of its batch. */
  private nextBatch(): Move[] {
    const batch: Move[] = [];
    let history = this.confirmed;
    for (const move of this.queue.slice(0, MAX_BATCH)) {
      batch.push(move);
      if (history.reveals(move)) break;
      history = history.after(move);
    }
    return batch;
  }

  private receiveReply(moves: Move[], reply: Attempt | Refusal): void {
    if ("error" in reply) {
      this.resetTo(reply.attempt ?? this.attempt);
      this.listener.corrected(
        reply.error.code === "stale" ? PLAYED_ELSEWHERE : reply.error.message,
      );
    } else if (reply.seq !== this.attempt.seq + moves.length) {
      this.resetTo(reply);
      this.listener.corrected(PLAYED_ELSEWHERE);
    } else {
      const before = this.confirmedAfter(moves.slice(0, -1));
      const move = moves.at(-1) as Move;
      this.confirmed = before.after(move, reply.view);
      this.queue = reply.over ? [] : this.queue.slice(moves.length);
      this.attempt = reply;
      if (before.reveals(move)) this.listener.revealed(before.view, move, reply.view);
      this.predict();
    }
  }

  /** While moves are on their way, the reply to them is the one to trust. */
  private receiveUpdate(latest: Attempt): void {
    if (!this.saved || this.attempt.over) return;
    if (latest.seq > this.attempt.seq || latest.over) {
      this.resetTo(latest);
      if (!latest.over) this.listener.corrected(PLAYED_ELSEWHERE);
    } else {
      this.loadHistory();
    }
  }

  private resetTo(attempt: Attempt): void {
    this.attempt = attempt;
    this.queue = [];
    this.confirmed = new MoveHistory(this.rules, attempt.view, attempt.moves);
    this.predict();
    this.loadHistory();
  }

  private confirmedAfter(moves: Move[]): MoveHistory {
    return moves.reduce((history, move) => history.after(move), this.confirmed);
  }

  private predict(): void {
    this.predicted = this.confirmedAfter(this.queue);
    if (this.attempt.over) this.transport.close();
    this.listener.changed();
  }
}
