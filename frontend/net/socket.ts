import { backoff } from "../lib/time";
import { noteReconnection } from "./version";

/** After this long asleep or out of sight, a socket may look open and yet be broken. */
const MAX_IDLE = 20_000;
const POLICY_VIOLATION = 1008;

interface Listener<Message> {
  /** `isFirst` is true for the first message of each connection. */
  message(message: Message, isFirst: boolean): void;
  /** `isDismissed` if the server has ended it, as it does when access ends. */
  dropped(isDismissed: boolean): void;
}

/** A JSON websocket that comes back after a drop, a sleep or a change of network. */
export class Socket<Message> {
  private socket?: WebSocket;
  private hasMessage = false;
  private wasDropped = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly lifetime = new AbortController();

  constructor(
    private readonly path: string,
    private readonly listener: Listener<Message>,
  ) {
    const { signal } = this.lifetime;
    let lastSeen = Date.now();
    const checkIdle = () => {
      if (document.hidden) return;
      if (Date.now() - lastSeen > MAX_IDLE) this.reconnect();
      lastSeen = Date.now();
    };
    const interval = setInterval(checkIdle, MAX_IDLE / 10);
    signal.addEventListener("abort", () => clearInterval(interval));
    document.addEventListener("visibilitychange", checkIdle, { signal });
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.drop(), { signal });
    this.connect();
  }

  get ready(): boolean {
    return this.hasMessage && this.socket?.readyState === WebSocket.OPEN;
  }

  send(message: object): void {
    this.socket?.send(JSON.stringify(message));
  }

  /** Gives up on this connection, and makes another soon. */
  drop(isDismissed = false): void {
    this.wasDropped = true;
    this.disconnect();
    this.timer = setTimeout(() => this.connect(), backoff(this.failures++));
    this.listener.dropped(isDismissed);
  }

  close(): void {
    this.lifetime.abort();
    this.disconnect();
  }

  private reconnect(): void {
    this.failures = 0;
    this.drop();
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    this.hasMessage = false;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private connect(): void {
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.socket.onclose = ({ code }) => this.drop(code === POLICY_VIOLATION);
    this.socket.onmessage = (event) => {
      const isFirst = !this.hasMessage;
      if (isFirst && this.wasDropped) noteReconnection();
      this.hasMessage = true;
      this.failures = 0;
      this.listener.message(JSON.parse(event.data), isFirst);
    };
  }
}
