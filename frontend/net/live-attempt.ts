import type { Rules } from "../games/game";
import { gettext } from "../lib/i18n";
import { sleep } from "../lib/time";
import { MoveHistory } from "../rules/move-history";
import { type Move, UNDO, type View } from "../rules/view";
import type { Attempt, Replay } from "./api";
import { get, post, unreachable } from "./http";
import { MoveTransport } from "./move-transport";
import { keepUnsent, sendSingly } from "./unsent-moves";

const MAX_BATCH = 200;
/** A reply is late after this long. */
export const PATIENCE = 1_000;
const SAVE_TIMEOUT = 10_000;
export const PLAYED_ELSEWHERE = gettext(
  "This game was continued in another tab or on another device. You are now up to date.",
);

export interface Listener {
  changed(): void;
  /** The server has shown the cards that `move` was waiting for. */
  revealed(before: View, move: Move, after: View): void;
  /** The game is not where this tab thought it was. */
  corrected(reason: string): void;
  /** Moves that were shown have been refused. */
  lost(explanation: string): void;
  reconnected(): void;
}

/** An attempt as the server last confirmed it, plus the moves still on their way there. */
export class LiveAttempt {
  connected = true;
  /** Moves are waiting for a reply that should have come by now. */
  late = false;
  /** The queue would outlive the page. */
  kept = true;
  private confirmed: MoveHistory;
  private predicted: MoveHistory;
  private queue: Move[] = [];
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
        if (connected === this.connected) return;
        this.connected = connected;
        if (connected) listener.reconnected();
        listener.changed();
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

  /** If the page closed now, moves would be lost, or wait for the player's return. */
  get hasUnsentMoves(): boolean {
    return !this.saved && (this.late || !this.connected || !this.kept);
  }

  /** Giving the game up now would count as a loss. */
  get underWay(): boolean {
    return !this.attempt.over && (this.attempt.seq > 0 || !this.saved);
  }

  get awaitsCard(): boolean {
    return this.awaitedMoves().length > 0;
  }

  /** This move has been made, and the card that it turns has yet to be seen. */
  awaits(move: Move): boolean {
    return this.awaitedMoves().includes(move);
  }

  reveals(move: Move): boolean {
    return this.predicted.reveals(move);
  }

  /** Shows a legal move at once, and sends it in its turn. */
  play(move: Move): void {
    this.queue.push(move);
    this.keepQueue();
    this.predicted = this.predicted.after(move);
    this.sending ??= this.sendQueue();
    this.listener.changed();
  }

  /** Fails if the server is out of reach, so that nothing waits for it without end. */
  async untilSaved(): Promise<void> {
    if (this.connected && !this.saved) await Promise.race([this.sending, sleep(SAVE_TIMEOUT)]);
    if (!this.saved) throw unreachable();
  }

  async resign(): Promise<void> {
    await this.untilSaved();
    const { id, seq } = this.attempt;
    try {
      this.resetTo(await post<Attempt>(`attempts/${id}/resign/`, { seq }));
    } finally {
      this.catchUp();
    }
  }

  catchUp(): void {
    if (!this.attempt.over) this.transport.fetchAttempt();
  }

  close(): void {
    this.transport.close();
  }

  /** Fetches the views that undo leads back to, when this tab did not see them played. */
  private async loadHistory(): Promise<void> {
    await this.sending;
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
      const timer = setTimeout(() => {
        this.late = true;
        this.listener.changed();
      }, PATIENCE);
      const reply = await this.transport.send({ seq: this.attempt.seq, moves });
      if ("error" in reply || reply.seq !== this.attempt.seq + moves.length) await this.reconcile();
      else this.confirm(moves, reply);
      clearTimeout(timer);
    }
    this.sending = undefined;
  }

  private awaitedMoves(): Move[] {
    let history = this.confirmed;
    return this.queue.filter((move) => {
      const reveals = history.reveals(move);
      history = history.after(move);
      return reveals;
    });
  }

  private keepQueue(): void {
    this.kept = keepUnsent(this.attempt.id, this.attempt.seq, this.queue);
    this.late &&= !this.saved;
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

  private confirm(moves: Move[], reply: Attempt): void {
    const before = this.confirmedAfter(moves.slice(0, -1));
    const move = moves.at(-1) as Move;
    this.confirmed = before.after(move, reply.view);
    this.queue = reply.over ? [] : this.queue.slice(moves.length);
    this.attempt = reply;
    if (before.reveals(move)) this.listener.revealed(before.view, move, reply.view);
    this.predict();
  }

  /** The server's game differs. Another tab may only have sent some of these same moves. */
  private async reconcile(): Promise<void> {
    const queued = { seq: this.attempt.seq, moves: this.queue };
    const { attempt, loss } = await sendSingly(queued, (batch) => this.transport.send(batch));
    const isAhead = attempt && attempt.seq > queued.seq + queued.moves.length;
    this.resetTo(attempt ?? this.attempt);
    if (loss) this.listener.lost(loss);
    else if (isAhead) this.listener.corrected(PLAYED_ELSEWHERE);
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
    this.keepQueue();
    this.predicted = this.confirmedAfter(this.queue);
    if (this.attempt.over) this.transport.close();
    this.listener.changed();
  }
}
