import { backoff } from "../lib/time";
import type { Attempt, Batch, Refusal } from "./api";
import { get, post, RequestError } from "./http";
import { Socket } from "./socket";

const SOCKET_TIMEOUT = 4_000;
const HTTP_TIMEOUT = 10_000;
const DISOWNED = ["forbidden", "not_found"];

interface Listener {
  /** The attempt as the server has it, when that is not the reply to a batch. */
  received(attempt: Attempt): void;
  connected(connected: boolean): void;
}

/** Sends an attempt's moves to the server: by socket when it is up, else by HTTP. */
export class MoveTransport {
  private readonly socket: Socket<Attempt | Refusal>;
  private onReply?: (reply: Attempt | Refusal | null) => void;
  private closed = false;
  private retryNow?: () => void;

  constructor(
    private readonly id: string,
    private readonly listener: Listener,
  ) {
    this.socket = new Socket(`/ws/attempts/${id}/`, {
      message: (message, isFirst) =>
        isFirst ? this.receiveFirst(message) : this.onReply?.(message),
      dropped: () => {
        this.onReply?.(null);
        this.fetchAttempt();
      },
    });
  }

  /** Tries until the server has judged the batch. It knows a resend, and applies it only once. */
  async send(batch: Batch): Promise<Attempt | Refusal> {
    for (let failures = 0; ; failures++) {
      const reply = (await this.bySocket(batch)) ?? (await this.byHttp(batch));
      // The moves stay unsent, for when their own player is back.
      if ("error" in reply && reply.error.code === "other_player") return new Promise(() => {});
      const answered = !("error" in reply && new RequestError(reply).temporary);
      this.listener.connected(answered);
      if (answered) return reply;
      await new Promise<void>((resolve) => {
        this.retryNow = resolve;
        setTimeout(resolve, backoff(failures));
      });
    }
  }

  /** This also tells a lost socket from a lost connection. */
  async fetchAttempt(): Promise<void> {
    const reply = await get<Attempt>(`attempts/${this.id}/`, HTTP_TIMEOUT).catch(
      (error: RequestError) => error,
    );
    if (this.closed) return;
    this.listener.connected(
      this.socket.ready || !(reply instanceof RequestError && reply.temporary),
    );
    if (!(reply instanceof RequestError)) this.listener.received(reply);
  }

  close(): void {
    this.closed = true;
    this.socket.close();
    this.onReply?.(null);
  }

  private receiveFirst(message: Attempt | Refusal): void {
    if ("error" in message) return;
    this.listener.connected(true);
    this.listener.received(message);
    this.retryNow?.();
  }

  private bySocket(batch: Batch): Promise<Attempt | Refusal | null> | null {
    if (!this.socket.ready) return null;
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.socket.drop(), SOCKET_TIMEOUT);
      this.onReply = (reply) => {
        clearTimeout(timer);
        this.onReply = undefined;
        // A socket that has lost its player cannot say who has signed in. A request can.
        const disowned = reply && "error" in reply && DISOWNED.includes(reply.error.code);
        resolve(disowned ? null : reply);
      };
      this.socket.send(batch);
    });
  }

  private byHttp(batch: Batch): Promise<Attempt | Refusal> {
    return post<Attempt>(`attempts/${this.id}/moves/`, batch, HTTP_TIMEOUT).catch(
      (error: RequestError) => error.refusal,
    );
  }
}
