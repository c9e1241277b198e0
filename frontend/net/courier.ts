import { backoff } from "../lib/time";
import { get, post, Refused } from "./http";
import type { Attempt, Batch, Refusal } from "./shapes";
import { Socket } from "./socket";

const SOCKET_PATIENCE = 4_000;
const HTTP_PATIENCE = 10_000;

interface Listener {
  /** The attempt as the server has it, outside any delivery. */
  heard(attempt: Attempt): void;
  connected(connected: boolean): void;
}

/** Carries an attempt's moves to the server: by socket when it is up, else by HTTP. */
export class Courier {
  private readonly socket: Socket<Attempt | Refusal>;
  private onReply?: (reply: Attempt | Refusal | null) => void;
  private closed = false;
  private wake?: () => void;

  constructor(
    private readonly id: string,
    private readonly listener: Listener,
  ) {
    this.socket = new Socket(`/ws/attempts/${id}/`, {
      message: (message, greeting) => (greeting ? this.greet(message) : this.onReply?.(message)),
      dropped: () => {
        this.onReply?.(null);
        this.enquire();
      },
    });
  }

  /** Tries until the server has judged the batch. It knows a resend, and applies it only once. */
  async deliver(batch: Batch): Promise<Attempt | Refusal> {
    for (let failures = 0; ; failures++) {
      const reply = (await this.bySocket(batch)) ?? (await this.byHttp(batch));
      const judged = !("error" in reply && new Refused(reply).passing);
      this.listener.connected(judged);
      if (judged) return reply;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, backoff(failures));
      });
    }
  }

  /** Asks how the attempt stands, which also tells a lost socket from a lost connection. */
  async enquire(): Promise<void> {
    const reply = await get<Attempt>(`attempts/${this.id}/`, HTTP_PATIENCE).catch(
      (refused: Refused) => refused,
    );
    if (this.closed) return;
    this.listener.connected(this.socket.ready || !(reply instanceof Refused && reply.passing));
    if (!(reply instanceof Refused)) this.listener.heard(reply);
  }

  close(): void {
    this.closed = true;
    this.socket.close();
    this.onReply?.(null);
  }

  private greet(message: Attempt | Refusal): void {
    if ("error" in message) return;
    this.listener.connected(true);
    this.listener.heard(message);
    this.wake?.();
  }

  private bySocket(batch: Batch): Promise<Attempt | Refusal | null> | null {
    if (!this.socket.ready) return null;
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.socket.drop(), SOCKET_PATIENCE);
      this.onReply = (reply) => {
        clearTimeout(timer);
        this.onReply = undefined;
        resolve(reply);
      };
      this.socket.send(batch);
    });
  }

  private byHttp(batch: Batch): Promise<Attempt | Refusal> {
    return post<Attempt>(`attempts/${this.id}/moves/`, batch, HTTP_PATIENCE).catch(
      (refused: Refused) => refused.refusal,
    );
  }
}
