import { backoff } from "../lib/time";

/** After this long asleep or out of sight, a socket may look open and yet be dead. */
const LONG_ABSENCE = 20_000;

interface Listener<Message> {
  /** `greeting` is true for the first message of each connection. */
  message(message: Message, greeting: boolean): void;
  dropped(): void;
}

/** A JSON websocket that comes back after a drop, a sleep or a change of network. */
export class Socket<Message> {
  private socket?: WebSocket;
  private greeted = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly lifetime = new AbortController();

  constructor(
    private readonly path: string,
    private readonly listener: Listener<Message>,
  ) {
    const { signal } = this.lifetime;
    let lastSeen = Date.now();
    const look = () => {
      if (document.hidden) return;
      if (Date.now() - lastSeen > LONG_ABSENCE) this.reconnect();
      lastSeen = Date.now();
    };
    const watch = setInterval(look, LONG_ABSENCE / 10);
    signal.addEventListener("abort", () => clearInterval(watch));
    document.addEventListener("visibilitychange", look, { signal });
    addEventListener("online", () => this.reconnect(), { signal });
    addEventListener("offline", () => this.drop(), { signal });
    this.connect();
  }

  get ready(): boolean {
    return this.greeted && this.socket?.readyState === WebSocket.OPEN;
  }

  send(message: object): void {
    this.socket?.send(JSON.stringify(message));
  }

  /** Gives up on this connection, and makes another soon. */
  drop(): void {
    this.hangUp();
    this.timer = setTimeout(() => this.connect(), backoff(this.failures++));
    this.listener.dropped();
  }

  close(): void {
    this.lifetime.abort();
    this.hangUp();
  }

  private reconnect(): void {
    this.failures = 0;
    this.drop();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.greeted = false;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  private connect(): void {
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.socket.onclose = () => this.drop();
    this.socket.onmessage = (event) => {
      const greeting = !this.greeted;
      this.greeted = true;
      this.failures = 0;
      this.listener.message(JSON.parse(event.data), greeting);
    };
  }
}
