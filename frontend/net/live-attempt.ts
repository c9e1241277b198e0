import { reveals } from "../rules";
import { allowedMoves, follow, isWhole, type Trail, trailOf } from "../rules/trail";
import { type Move, UNDO, type View } from "../rules/view";
import { Courier } from "./courier";
import { get, post } from "./http";
import type { Attempt, Refusal, Replay } from "./shapes";

const MAX_BATCH = 200;
const MOVED_ON = "This game moved on elsewhere. You are now up to date.";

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
  private confirmed: Trail;
  private predicted: Trail;
  private queue: Move[] = [];
  private connected = true;
  private sending?: Promise<void>;
  private readonly courier: Courier;

  constructor(
    public attempt: Attempt,
    private readonly listener: Listener,
  ) {
    this.confirmed = this.predicted = { view: attempt.view, moves: attempt.moves };
    this.courier = new Courier(attempt.id, {
      heard: (latest) => this.hear(latest),
      connected: (connected) => {
        this.connected = connected;
        listener.connected(connected);
      },
    });
    if (attempt.over) this.courier.close();
  }

  get view(): View {
    return this.predicted.view;
  }

  get moves(): number {
    return this.predicted.moves;
  }

  get legal(): Move[] {
    return this.attempt.over ? [] : allowedMoves(this.predicted, this.attempt.mode === "practice");
  }

  get saved(): boolean {
    return this.queue.length === 0;
  }

  /** Closing the page now would lose moves. */
  get stranded(): boolean {
    return !this.saved && !this.connected;
  }

  /** Shows a legal move at once, and sends it in its turn. */
  play(move: Move): void {
    this.queue.push(move);
    this.predicted = follow(this.predicted, move);
    this.sending ??= this.sendQueue();
    this.listener.changed();
  }

  async settle(): Promise<void> {
    await this.sending;
  }

  async resign(): Promise<void> {
    await this.settle();
    this.adopt(await post<Attempt>(`attempts/${this.attempt.id}/resign/`));
  }

  catchUp(): void {
    if (!this.attempt.over) this.courier.enquire();
  }

  close(): void {
    this.courier.close();
  }

  /** Fetches the views that undo leads back to, when this tab did not see them played. */
  private async recallHistory(): Promise<void> {
    await this.settle();
    const { id, seq, moves, legal } = this.attempt;
    if (isWhole(this.confirmed) || !legal.includes(UNDO)) return;
    const replay = await get<Replay>(`attempts/${id}/replay/`).catch(() => null);
    // A move made meanwhile may or may not be in the replay.
    if (!this.saved || seq !== this.attempt.seq) return this.recallHistory();
    if (replay?.moves.length !== moves) return;
    this.confirmed = trailOf(replay.views, replay.moves);
    this.predict();
  }

  /** One batch at a time: one sent ahead could land on a move made from another device. */
  private async sendQueue(): Promise<void> {
    while (this.queue.length) {
      const moves = this.nextBatch();
      this.receive(moves, await this.courier.deliver({ seq: this.attempt.seq, moves }));
    }
    this.sending = undefined;
  }

  /** The server takes a move that reveals a card only as the last of its batch. */
  private nextBatch(): Move[] {
    const batch: Move[] = [];
    let trail = this.confirmed;
    for (const move of this.queue.slice(0, MAX_BATCH)) {
      batch.push(move);
      if (reveals(trail.view, move)) break;
      trail = follow(trail, move);
    }
    return batch;
  }

  private receive(moves: Move[], reply: Attempt | Refusal): void {
    if ("error" in reply) {
      this.adopt(reply.attempt ?? this.attempt);
      this.listener.corrected(reply.error.code === "stale" ? MOVED_ON : reply.error.message);
    } else if (reply.seq !== this.attempt.seq + moves.length) {
      this.adopt(reply);
      this.listener.corrected(MOVED_ON);
    } else {
      const before = moves.slice(0, -1).reduce(follow, this.confirmed);
      const move = moves.at(-1) as Move;
      this.confirmed = { ...follow(before, move), view: reply.view };
      this.queue = reply.over ? [] : this.queue.slice(moves.length);
      this.attempt = reply;
      if (reveals(before.view, move)) this.listener.revealed(before.view, move, reply.view);
      this.predict();
    }
  }

  /** While moves are on their way, the reply to them is the one to trust. */
  private hear(latest: Attempt): void {
    if (!this.saved || this.attempt.over) return;
    if (latest.seq > this.attempt.seq || latest.over) {
      this.adopt(latest);
      if (!latest.over) this.listener.corrected(MOVED_ON);
    } else {
      this.recallHistory();
    }
  }

  private adopt(attempt: Attempt): void {
    this.attempt = attempt;
    this.queue = [];
    this.confirmed = { view: attempt.view, moves: attempt.moves };
    this.predict();
    this.recallHistory();
  }

  private predict(): void {
    this.predicted = this.queue.reduce(follow, this.confirmed);
    if (this.attempt.over) this.courier.close();
    this.listener.changed();
  }
}
