import type { Refusal } from "../net/api";
import { get, RequestError } from "../net/http";
import { Socket } from "../net/socket";
import type { BriefMessage, Pong, Race, RaceMessage } from "./documents";
import { ServerClock } from "./server-clock";

/** A ping that has had no answer by the time of the next one shows that the link has stalled. */
const PING_TIME = 5_000;
const POLL_TIME = 2_000;
const HTTP_TIMEOUT = 10_000;

type Message = RaceMessage | BriefMessage | Pong | Refusal;

export interface RaceListener {
  /** `before` is the race as it was until this message. */
  changed(race: RaceMessage, before: Race): void;
  /** Whole seconds until the present state ends, if it has an end. Called as that number changes. */
  ticked(seconds: number | null): void;
  connected(connected: boolean): void;
  /** The race has been cleared away, or is no longer for this reader. Nothing follows. */
  gone(): void;
}

/** Follows a race: by socket when it is up, else by HTTP. It first calls back after it is built. */
export class LiveRace {
  private readonly clock: ServerClock;
  private readonly socket: Socket<Message>;
  private readonly lifetime = new AbortController();
  /** As the socket last gave it, which may be behind `race`. */
  private heard: Race;
  private seconds?: number | null;
  private ticker?: ReturnType<typeof setTimeout>;
  private awaitsPong = false;
  private fetching = false;
  private connected = true;
  private watched: string | null = null;

  /** `now` is the server's time when it gave the race. `query` is for the socket's address. */
  constructor(
    public race: Race,
    now: string,
    private readonly listener: RaceListener,
    query = "",
  ) {
    this.clock = new ServerClock(now);
    this.heard = race;
    this.socket = new Socket(`/ws/races/${race.id}/${query ? `${query}&` : "?"}brief`, {
      message: (message, isFirst) => this.receive(message, isFirst),
      dropped: () => this.fetch(),
    });
    const { signal } = this.lifetime;
    const timers = [
      setInterval(() => this.checkLink(), PING_TIME),
      setInterval(() => this.socket.ready || this.fetch(), POLL_TIME),
    ];
    signal.addEventListener("abort", () => timers.forEach(clearInterval));
    addEventListener("focus", () => this.ping(), { signal });
    queueMicrotask(() => this.tick());
  }

  /** Takes the race from a reply to a request, which the socket may have overtaken. */
  accept(race: Race): void {
    const lead = race.version - this.race.version;
    if (lead > 0 || (lead === 0 && !this.socket.ready)) this.show(race);
  }

  /** Asks for a rival's cards with each message, or for nobody's. */
  watch(player: string | null): void {
    this.watched = player;
    if (this.socket.ready) this.socket.send({ watch: player });
  }

  close(): void {
    this.lifetime.abort();
    clearTimeout(this.ticker);
    this.socket.close();
  }

  private receive(message: Message, isFirst: boolean): void {
    this.awaitsPong = false;
    if ("error" in message) return;
    this.setConnected(true);
    if ("pong" in message) {
      this.clock.correct(message.now, message.pong);
      this.tick();
      return;
    }
    if (isFirst && this.watched) this.watch(this.watched);
    const race = "scores" in message ? withScores(this.heard, message) : message;
    this.heard = withoutCards(race);
    if (isFirst || race.ends_at !== this.race.ends_at) this.ping();
    // A reply to a request may have overtaken this message, but it brought no cards.
    this.show(race.version < this.race.version ? { ...race, ...this.race } : race);
  }

  private show(race: RaceMessage): void {
    if (this.lifetime.signal.aborted) return;
    const before = this.race;
    this.race = withoutCards(race);
    if (race.ends_at !== before.ends_at) this.seconds = undefined;
    this.listener.changed(race, before);
    this.tick();
  }

  private ping(): void {
    if (this.socket.ready) this.socket.send({ ping: Date.now() });
  }

  private checkLink(): void {
    const stalled = this.awaitsPong && this.socket.ready;
    if (stalled) this.socket.drop();
    this.awaitsPong = this.socket.ready;
    this.ping();
  }

  /** This also tells a lost socket from a lost connection, and both from a race that has gone. */
  private async fetch(): Promise<void> {
    if (this.fetching) return;
    this.fetching = true;
    const reply = await get<Race>(`races/${this.race.id}/`, HTTP_TIMEOUT).catch(
      (error: RequestError) => error,
    );
    this.fetching = false;
    if (this.lifetime.signal.aborted) return;
    if (!(reply instanceof RequestError)) {
      this.setConnected(true);
      this.accept(reply);
    } else if (reply.temporary) {
      this.setConnected(this.socket.ready);
    } else {
      this.close();
      if (reply.refusal.error.code !== "other_player") this.listener.gone();
    }
  }

  private setConnected(connected: boolean): void {
    if (connected !== this.connected) this.listener.connected(connected);
    this.connected = connected;
  }

  private tick(): void {
    clearTimeout(this.ticker);
    if (this.lifetime.signal.aborted) return;
    const left = this.race.ends_at ? this.clock.until(this.race.ends_at) : null;
    if (left) this.ticker = setTimeout(() => this.tick(), left % 1_000 || 1_000);
    const seconds = left === null ? null : Math.ceil(left / 1_000);
    if (seconds === this.seconds) return;
    this.seconds = seconds;
    this.listener.ticked(seconds);
  }
}

function withoutCards({ deal, watched, ...race }: RaceMessage): Race {
  return race;
}

function withScores(race: Race, { scores, ...rest }: BriefMessage): RaceMessage {
  const players = race.players.map((racer, index) => {
    const [score, cards_left, done] = scores[index] ?? [racer.score, racer.cards_left, racer.done];
    return { ...racer, score, cards_left, done };
  });
  return { ...race, ...rest, players };
}
